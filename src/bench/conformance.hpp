#pragma once

#include "bench/contest.hpp"
#include "measure/policy.hpp"

namespace gpubench {

// All the checks of `verify` on one workload's cases, with no timing.
void verify_cases(Contest& contest, Device& device, const MeasurePolicy& policy);

}  // namespace gpubench
