// Plans that give each segment a group of its own, and when they suit a problem.
#pragma once

#include <vector>

#include "ops/description.hpp"

namespace gpubench {

bool suits_scan_per_segment(const Description& op);
bool suits_reduce_per_segment(const Description& op, const DeviceInfo& device);

// A group for each segment, of which none is longer than `longest`.
void dispatch_per_segment(Planner& planner, uint64_t longest, std::vector<Argument> arguments);

// The same for a reduction of any lengths: groups share the very long segments.
void plan_reduce_per_segment(const Description& op, Planner& planner,
                             std::vector<Argument> arguments);

}  // namespace gpubench
