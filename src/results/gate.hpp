// Decides whether a new run is worse than any of its baselines.
#pragma once

#include <array>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "results/comparison.hpp"

namespace gpubench {

struct GateRules {
  double threshold = 0.03;
  std::map<std::string, double> workload_thresholds;
  bool across_devices = false;
};

// From the best to the worst.
enum class Finding : uint8_t { kFaster, kSame, kShifted, kTooNoisy, kSlower, kBroken, kWrong };
inline constexpr std::array<std::string_view, 7> kFindingNames{
    "faster", "same", "shifted", "too noisy", "slower", "broken", "wrong"};
inline std::string_view name_of(Finding finding) {
  return kFindingNames.at(static_cast<size_t>(finding));
}

// Editing one kernel has moved the time of another by up to 0.5 us on an H100, for a whole run, so
// that no interval shows it. A case whose own kernels are unchanged may shift by this much.
inline constexpr double kLargestShiftNs = 600;

struct Change {
  double base_ns = 0;
  double new_ns = 0;
  double noise_ns = 0;  // what chance could explain, given the number of cases
  double threshold = 0;
};

struct Judgement {
  std::string id;
  size_t baseline = 0;  // the run against which the case does worst
  Finding finding = Finding::kSame;
  bool fails = false;
  std::optional<Change> change;
  std::string detail;               // why it is wrong or broken
  std::string baseline_id;          // where that has other options
  bool is_baselines_noise = false;  // of a case that is too noisy
};

struct Gate {
  std::vector<Difference> differences;
  std::vector<Judgement> judgements;
  std::vector<const CaseResult*> not_judged;  // no baseline has them ok, and they do not fail
  bool incomplete = false;

  [[nodiscard]] bool passes() const;
};

// The last run is the new one. It meets each baseline on its own, so that adding a baseline can
// never make it pass. Throws InputError where the runs cannot be gated against each other.
Gate gate_runs(std::span<const RunResult> runs, const GateRules& rules, const Catalogue& catalogue);

}  // namespace gpubench
