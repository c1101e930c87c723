#pragma once

#include "bench/case_set.hpp"
#include "measure/policy.hpp"

namespace gpubench {

// All the checks of `verify` on one workload's cases, with no timing.
void verify_cases(CaseSet& case_set, Device& device, const MeasurePolicy& policy);

}  // namespace gpubench
