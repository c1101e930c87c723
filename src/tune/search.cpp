#include "tune/search.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "plan/options.hpp"

namespace gpubench {
namespace {

constexpr int kMostClimbs = 3;

bool is_faster(const CaseResult& result, const CaseResult& than) {
  if (!result.timing) return false;
  return !than.timing || result.timing->summary.high_ns < than.timing->summary.low_ns;
}

// Starts with a grid over the first two free options, which are a tile's shape and interact. Then
// it changes one option at a time for as long as that helps.
class VariantSearch {
 public:
  VariantSearch(const Workload& listed, const DeviceLimits& limits, const TimeCases& time_cases)
      : listed_(listed), time_cases_(time_cases) {
    for (const Parameter* option : first().variant->options) {
      if (option == &kSubgroupSize && !limits.can_pin_subgroups()) continue;
      if (!option->tunings.empty() && !first().options.has(*option)) free_.push_back(option);
    }
  }

  Tuning run() && {
    std::vector<Settings> grid;
    grid.reserve(listed_.cases.size());
    for (const CaseSpec& spec : listed_.cases) grid.push_back(spec.options);
    for (const Parameter* option : std::span(free_).first(std::min<size_t>(free_.size(), 2))) {
      grid = varied(grid, *option);
    }
    Settings best = fastest_of(first().options, grid);
    for (int climb = 0; climb < kMostClimbs; ++climb) {
      std::vector<Settings> neighbours;
      for (const Parameter* option : free_) {
        std::ranges::move(varied({best}, *option), std::back_inserter(neighbours));
      }
      const Settings next = fastest_of(best, neighbours);
      if (std::exchange(best, next) == next) break;
    }
    return confirmed(best);
  }

 private:
  [[nodiscard]] const CaseSpec& first() const { return listed_.cases.front(); }

  static std::vector<Settings> varied(const std::vector<Settings>& rows, const Parameter& option) {
    std::vector<Settings> result;
    for (const Settings& row : rows) {
      for (const Value& value : option.tunings)
        result.push_back(Settings(row).put(option.name, value));
    }
    return result;
  }

  std::vector<CaseResult> time_candidates(const std::vector<Settings>& candidates) {
    Workload workload = listed_.with_only(first());
    workload.cases.clear();
    for (const Settings& options : candidates) workload.cases.push_back({first().variant, options});
    std::vector<CaseResult> results = time_cases_(workload);
    for (const CaseResult& result : results) {
      if (result.status == Status::kWrong || result.status == Status::kError)
        tuning_.failed.push_back(result);
      if (result.status != Status::kSkipped) ran_.insert(result.id);
    }
    return results;
  }

  // The best runs again each time, so that it meets the same conditions as its candidates.
  Settings fastest_of(const Settings& best, std::vector<Settings> candidates) {
    tried_.insert(best.text());
    std::erase_if(candidates,
                  [&](const Settings& row) { return !tried_.insert(row.text()).second; });
    if (candidates.empty()) return best;
    candidates.push_back(best);
    const std::vector<CaseResult> results = time_candidates(candidates);
    const auto fastest = std::ranges::min_element(results, {}, [](const CaseResult& result) {
      return result.median_ns().value_or(INFINITY);
    });
    return is_faster(*fastest, results.back()) ? candidates[fastest - results.begin()] : best;
  }

  // The fastest of many is partly luck, which fresh samples do not share.
  Tuning confirmed(const Settings& winner) {
    std::vector<Settings> finalists{first().options};
    if (winner != first().options) finalists.push_back(winner);
    const std::vector<CaseResult> results = time_candidates(finalists);
    const bool wins = is_faster(results.back(), results.front());
    tuning_.chosen = {first().variant, wins ? winner : first().options};
    tuning_.before = results.front();
    tuning_.after = wins ? results.back() : results.front();
    tuning_.candidates = ran_.size();
    return std::move(tuning_);
  }

  const Workload& listed_;
  const TimeCases& time_cases_;
  Parameters free_;
  std::set<std::string> tried_;
  std::set<std::string> ran_;
  Tuning tuning_;
};

}  // namespace

std::vector<Tuning> tune_workload(const Workload& workload, const DeviceLimits& limits,
                                  const TimeCases& time_cases) {
  std::vector<Tuning> tunings;
  std::set<std::string> done;
  for (const CaseSpec& spec : workload.cases) {
    if (!done.insert(spec.variant->name).second) continue;
    Workload listed = workload;
    std::erase_if(listed.cases,
                  [&](const CaseSpec& other) { return other.variant->name != spec.variant->name; });
    tunings.push_back(VariantSearch(listed, limits, time_cases).run());
  }
  return tunings;
}

}  // namespace gpubench
