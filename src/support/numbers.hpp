// Numbers as people type them.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace gpubench {

std::optional<double> parse_real(std::string_view text);

// Nothing if it is negative, fractional or too large.
std::optional<uint64_t> as_whole(std::optional<double> number);

// 1048576, 1e6, 1,048,576, 2^20 or 16Mi.
std::optional<uint64_t> parse_whole(std::string_view text);

}  // namespace gpubench
