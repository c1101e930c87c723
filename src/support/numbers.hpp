// Numbers as people type them.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <utility>

namespace gpubench {

std::optional<double> parse_real(std::string_view text);
// A real number, or a whole one in any of the forms of parse_whole.
std::optional<double> parse_number(std::string_view text);

// Nothing if it is negative, fractional or too large.
std::optional<uint64_t> as_whole(std::optional<double> number);

// 1048576, 1e6, 1,048,576, 2^20 or 16Mi.
std::optional<uint64_t> parse_whole(std::string_view text);

// "0..3", with the least number first.
std::optional<std::pair<double, double>> parse_interval(std::string_view text);

}  // namespace gpubench
