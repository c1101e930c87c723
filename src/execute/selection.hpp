#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "execute/device.hpp"

namespace gpubench {

// `query` is an index, part of a name, a UUID, a type or "all". Empty means the best device.
// Only "all" gives more than one index; no match or several is an error that lists the candidates.
std::vector<size_t> select_devices(std::span<const DeviceEntry> devices, std::string_view query);

}  // namespace gpubench
