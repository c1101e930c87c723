#pragma once

#include <memory>

#include "execute/device.hpp"
#include "gpu/adapter.hpp"

namespace gpubench {

std::unique_ptr<Device> open_vulkan_device(const Adapter& adapter, const DeviceOptions& options,
                                           bool has_labels);

}  // namespace gpubench
