#pragma once

#include <memory>

#include "execute/device.hpp"

namespace gpubench {

// Opens the Vulkan loader. Throws DeviceError, saying what to install, if it or a driver is
// missing.
std::unique_ptr<Backend> open_vulkan();

}  // namespace gpubench
