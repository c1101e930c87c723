#pragma once

#include <string>

#include "config/json.hpp"
#include "results/result.hpp"

namespace gpubench {

inline constexpr int kFormatVersion = 1;

Json device_json(const DeviceIdentity& device);

// The whole file, with a line for each case.
std::string result_text(const RunResult& result);

}  // namespace gpubench
