#include "results/pairing.hpp"

#include <algorithm>
#include <cmath>

namespace gpubench {

std::vector<CasePair> pair_cases(const RunResult& earlier, const RunResult& later) {
  struct Sides {
    std::vector<const CaseResult*> before;
    std::vector<const CaseResult*> now;
  };
  std::map<std::tuple<std::string_view, std::string_view, std::string_view>, Sides> variants;
  for (const CaseResult& each : earlier.cases)
    variants[{each.primitive, each.problem, each.variant}].before.push_back(&each);
  for (const CaseResult& each : later.cases)
    variants[{each.primitive, each.problem, each.variant}].now.push_back(&each);

  std::map<std::string_view, CasePair> by_id;
  for (const auto& [key, sides] : variants) {
    // `verify` has no times, and needs every case.
    const bool is_tuned = sides.now.size() == 1 && !sides.before.empty() && later.command == "run";
    if (is_tuned) {
      const auto time_of = [](const CaseResult* each) {
        return each->median_ns().value_or(INFINITY);
      };
      by_id[sides.now.front()->id].before = std::ranges::min(sides.before, {}, time_of);
    } else {
      for (const CaseResult* each : sides.before) by_id[each->id].before = each;
    }
    for (const CaseResult* each : sides.now) by_id[each->id].now = each;
  }
  std::vector<CasePair> pairs;
  pairs.reserve(by_id.size());
  for (const auto& [id, pair] : by_id) pairs.push_back(pair);
  return pairs;
}

}  // namespace gpubench
