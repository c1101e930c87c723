#pragma once

#include <memory>

#include "execute/device.hpp"

namespace gpubench {

std::unique_ptr<Backend> open_cuda();

std::unique_ptr<Device> open_cuda_device(int index, DeviceInfo info);

}  // namespace gpubench
