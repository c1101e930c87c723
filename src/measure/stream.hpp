// Plans that only move bytes: the ceilings, and the read that evicts the caches.
#pragma once

#include <vector>

#include "model/problem.hpp"
#include "plan/device_info.hpp"
#include "plan/plan.hpp"

namespace gpubench {

// Plain kernels of several shapes that read and write the ports' least bytes, each followed by
// a direct dispatch of `last_pass`. The fastest of them sets the ceiling.
std::vector<Plan> ceiling_plans(const DeviceInfo& device, std::span<const Port> ports,
                                const std::optional<PassSpec>& last_pass = {});

// Reads the whole of one buffer.
Plan read_plan(const DeviceInfo& device, uint64_t bytes);

}  // namespace gpubench
