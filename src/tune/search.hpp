#pragma once

#include <functional>
#include <vector>

#include "config/config.hpp"
#include "results/result.hpp"

namespace gpubench {

// Checks and times a workload's cases side by side, and gives their results in order.
using TimeCases = std::function<std::vector<CaseResult>(const Workload&)>;

struct Tuning {
  CaseSpec chosen;
  CaseResult before;  // both from samples taken after the search
  CaseResult after;
  size_t candidates = 0;
  std::vector<CaseResult> failed;
};

// Searches each variant of the workload. Options that the config gives keep to its values, and the
// first case of a variant stays the choice unless another is confirmed to be faster.
std::vector<Tuning> tune_workload(const Workload& workload, const DeviceLimits& limits,
                                  const TimeCases& time_cases);

}  // namespace gpubench
