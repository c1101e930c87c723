// The sort for few keys.
#pragma once

#include "ops/description.hpp"

namespace gpubench {

bool suits_merging(const Description& op, const DeviceInfo& device);
void plan_merge_sort(const Description& op, Planner& planner);

}  // namespace gpubench
