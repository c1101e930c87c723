// The sort for few keys.
#pragma once

#include "ops/description.hpp"

namespace gpubench {

inline const Key<uint32_t> kWays{{
    .name = "ways",
    .help = "runs that one pass of the merge sort joins",
    .domain = Whole{.least = 2, .most = 64, .power_of_two = true},
    .samples = wholes(2),
    .tunings = wholes(4, 8, 16, 32),
}};

bool suits_merging(const Description& op, const DeviceInfo& device);
void plan_merge_sort(const Description& op, Planner& planner);

}  // namespace gpubench
