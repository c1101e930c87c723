#include "datafile/packed.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstring>

#include <fmt/format.h>

namespace gpubench {
namespace {

double half_value(uint64_t bits) {
  const auto exponent = static_cast<int>(bits >> 10 & 31);
  const auto mantissa = static_cast<double>((bits & 1023) | (exponent > 0 ? 1024 : 0));
  const double sign = (bits & 0x8000) != 0 ? -1 : 1;
  if (exponent == 31) return (bits & 1023) == 0 ? sign * HUGE_VAL : std::nan("");
  return std::ldexp(sign * mantissa, std::max(exponent, 1) - 25);
}

}  // namespace

Number Packed::at(size_t index) const {
  static_assert(std::endian::native == std::endian::little);
  std::array<char, 16> stored{};
  std::memcpy(stored.data(), &bytes[index * stride], width);
  if (big_endian) std::reverse(stored.begin(), stored.begin() + width);
  const auto as = [&]<class T>(T number) {
    std::memcpy(&number, stored.data(), sizeof number);
    return number;
  };
  const uint64_t bits = as(uint64_t{});
  if (kind == Kind::kUnsigned) return bits;
  if (kind == Kind::kSigned)
    return static_cast<int64_t>(bits << (64 - 8 * width)) >> (64 - 8 * width);
  if (width == 2) return half_value(bits);
  if (width == 4) return static_cast<double>(as(0.0F));
  return width == 8 ? as(0.0) : static_cast<double>(as(0.0L));
}

std::string Packed::type_text() const {
  return fmt::format("{}{}", std::string_view("uif").at(static_cast<size_t>(kind)), 8 * width);
}

}  // namespace gpubench
