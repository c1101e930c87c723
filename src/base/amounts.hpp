// Amounts with their units, for people.
#pragma once

#include <cstdint>
#include <string>

namespace gpubench {

std::string count_text(uint64_t count);    // 24,293,750
std::string time_text(double ns);          // 62.4 us
std::string rate_text(double per_second);  // 389 G
std::string bytes_text(uint64_t bytes);    // 1.50 GiB

}  // namespace gpubench
