#pragma once

#include <functional>
#include <span>

#include "config/config.hpp"
#include "execute/device.hpp"
#include "results/result.hpp"

namespace gpubench {

// Checks each workload on every variation of its input, with no timing, and reports each case.
void verify_workloads(Device& device, std::span<const Workload> workloads,
                      const std::function<void(const Workload&, CaseResult)>& report);

}  // namespace gpubench
