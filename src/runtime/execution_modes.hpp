#pragma once

#include <span>
#include <vector>

#include "plan/device_info.hpp"

namespace gpubench {

// A built-in kernel's SPIR-V, asking for those promises of the device that it has a use for: that
// infinities are preserved, and that the lanes of a subgroup meet again after a branch. Adding them
// here lets one module, compiled ahead of time, serve devices with and without them.
std::vector<uint32_t> with_execution_modes(std::span<const uint32_t> spirv,
                                           const DeviceInfo& device);

}  // namespace gpubench
