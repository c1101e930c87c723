#pragma once

#include "gpu/adapter.hpp"

namespace gpubench {

// A device that only builds pipelines. RADV offers such devices for cards that are not there, and
// they crash on anything else.
std::shared_ptr<Device> open_compiling_device(const Adapter& adapter, const DeviceOptions& options);

}  // namespace gpubench
