#include "datafile/packed.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>

namespace gpubench {

Number Packed::at(size_t index) const {
  static_assert(std::endian::native == std::endian::little);
  std::array<std::byte, 16> stored{};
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
  return width <= 8 ? type().load(stored.data()) : static_cast<double>(as(0.0L));
}

}  // namespace gpubench
