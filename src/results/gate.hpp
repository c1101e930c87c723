// Decides whether a new run is worse than its baselines.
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

enum class Finding : uint8_t { kSame, kFaster, kSlower, kTooNoisy, kBroken };
inline constexpr std::array<std::string_view, 5> kFindingNames{"same", "faster", "slower",
                                                               "too noisy", "broken"};
inline std::string_view name_of(Finding finding) {
  return kFindingNames.at(static_cast<size_t>(finding));
}

struct Change {
  double base_ns = 0;
  double new_ns = 0;
  double noise_ns = 0;  // what chance could explain, given the number of cases
  double threshold = 0;
};

struct Judgement {
  std::string id;
  Finding finding = Finding::kSame;
  bool fails = false;
  std::optional<Change> change;
  std::string detail;  // why it is broken, or the command that measures a noisy case again
};

struct Gate {
  std::vector<Difference> differences;
  std::vector<Judgement> judgements;
  std::vector<std::string> new_cases;  // that no baseline has ok
  bool incomplete = false;

  [[nodiscard]] bool passes() const;
};

// The last run is the new one. Throws InputError where the runs cannot be gated against each other.
Gate gate_runs(std::span<const RunResult> runs, const GateRules& rules);

}  // namespace gpubench
