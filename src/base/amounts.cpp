#include "base/amounts.hpp"

#include <array>
#include <span>
#include <string_view>

#include <fmt/format.h>

namespace gpubench {
namespace {

// Three or four significant digits, in the largest unit that keeps the number at 1 or more.
std::string scaled_text(double value, double step, std::span<const std::string_view> units) {
  size_t unit = 0;
  for (; value >= step && unit + 1 < units.size(); ++unit) value /= step;
  const int decimals = static_cast<int>(value < 100) + static_cast<int>(value < 10);
  return fmt::format("{:.{}f} {}", value, decimals, units[unit]);
}

}  // namespace

std::string count_text(uint64_t count) { return fmt::format("{}", fmt::group_digits(count)); }

std::string time_text(double ns) {
  return scaled_text(ns, 1000, std::array<std::string_view, 4>{"ns", "us", "ms", "s"});
}

std::string rate_text(double per_second) {
  return scaled_text(per_second, 1000, std::array<std::string_view, 5>{" ", "k", "M", "G", "T"});
}

std::string bytes_text(uint64_t bytes) {
  if (bytes < 1024) return fmt::format("{} B", bytes);
  return scaled_text(static_cast<double>(bytes), 1024,
                     std::array<std::string_view, 5>{"B", "KiB", "MiB", "GiB", "TiB"});
}

}  // namespace gpubench
