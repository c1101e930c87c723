#include "support/scalar.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>
#include <limits>

#include <fmt/format.h>

namespace gpubench {
namespace {

static_assert(std::endian::native == std::endian::little);

constexpr double kLargestHalf = 65504;

double half_value(uint64_t bits) {
  const auto exponent = static_cast<int>(bits >> 10 & 31);
  const auto mantissa = static_cast<double>((bits & 1023) | (exponent > 0 ? 1024 : 0));
  const double sign = (bits & 0x8000) != 0 ? -1 : 1;
  if (exponent == 31) return (bits & 1023) == 0 ? sign * HUGE_VAL : std::nan("");
  return std::ldexp(sign * mantissa, std::max(exponent, 1) - 25);
}

uint64_t half_bits(double value) {
  const uint64_t sign = std::signbit(value) ? 0x8000 : 0;
  if (!std::isfinite(value)) return sign | (std::isnan(value) ? 0x7E00 : 0x7C00);
  const int exponent = std::ilogb(std::max(std::abs(value), 0x1p-14));
  // The leading bit, and any carry from rounding, add to the exponent.
  const double mantissa = std::nearbyint(std::ldexp(std::abs(value), 10 - exponent));
  return sign | (static_cast<uint64_t>(exponent + 14) * 1024 + static_cast<uint64_t>(mantissa));
}

uint64_t bits_at(const std::byte* place, uint32_t bytes) {
  uint64_t bits = 0;
  std::memcpy(&bits, place, bytes);
  return bits;
}

int64_t sign_extended(uint64_t bits, uint32_t bytes) {
  return static_cast<int64_t>(bits << (64 - 8 * bytes)) >> (64 - 8 * bytes);
}

}  // namespace

std::string ScalarType::name() const {
  return fmt::format("{}{}", std::string_view("uif").at(static_cast<size_t>(kind)), 8 * bytes);
}

double ScalarType::least() const {
  if (kind == Kind::kSigned) return -std::ldexp(1.0, static_cast<int>(8 * bytes - 1));
  return is_float() ? -most() : 0;
}

double ScalarType::most() const {
  if (!is_float()) {
    const int bits = static_cast<int>(8 * bytes) - static_cast<int>(kind == Kind::kSigned);
    return std::floor(std::nextafter(std::ldexp(1.0, bits), 0));
  }
  if (bytes == 2) return kLargestHalf;
  return bytes == 4 ? std::numeric_limits<float>::max() : std::numeric_limits<double>::max();
}

bool ScalarType::holds(double value) const {
  if (!std::isfinite(value)) return is_float();
  return value >= least() && value <= most() && (is_float() || value == std::floor(value));
}

void ScalarType::store(double value, std::byte* place) const {
  uint64_t bits = 0;
  if (!is_float()) {
    bits = value < 0 ? static_cast<int64_t>(value) : static_cast<uint64_t>(value);
  } else if (bytes == 4) {
    bits = std::bit_cast<uint32_t>(static_cast<float>(value));
  } else {
    bits = bytes == 2 ? half_bits(value) : std::bit_cast<uint64_t>(value);
  }
  std::memcpy(place, &bits, bytes);
}

double ScalarType::load(const std::byte* place) const {
  const uint64_t bits = bits_at(place, bytes);
  if (kind == Kind::kUnsigned) return static_cast<double>(bits);
  if (kind == Kind::kSigned) return static_cast<double>(sign_extended(bits, bytes));
  if (bytes == 4) return std::bit_cast<float>(static_cast<uint32_t>(bits));
  return bytes == 2 ? half_value(bits) : std::bit_cast<double>(bits);
}

std::string ScalarType::text(const std::byte* place) const {
  if (kind == Kind::kUnsigned) return fmt::to_string(bits_at(place, bytes));
  if (kind == Kind::kSigned) return fmt::to_string(sign_extended(bits_at(place, bytes), bytes));
  return bytes == 8 ? fmt::to_string(load(place)) : fmt::to_string(static_cast<float>(load(place)));
}

}  // namespace gpubench
