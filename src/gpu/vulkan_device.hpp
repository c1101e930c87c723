#pragma once

#include <memory>

#include "execute/device.hpp"
#include "gpu/adapter.hpp"

namespace gpubench {

std::shared_ptr<Device> open_vulkan_device(std::shared_ptr<const VulkanInstance> instance,
                                           const Adapter& adapter, const DeviceOptions& options);

}  // namespace gpubench
