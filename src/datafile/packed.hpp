// Binary numbers of one type, as raw files and NumPy's files hold them.
#pragma once

#include <string>
#include <string_view>

#include "datafile/spelling.hpp"
#include "support/scalar.hpp"

namespace gpubench {

struct Packed {
  using Kind = ScalarType::Kind;

  std::string_view bytes;
  Kind kind = Kind::kUnsigned;
  size_t width = 0;  // of a number, in bytes
  size_t count = 0;
  size_t stride = width;
  bool big_endian = false;

  [[nodiscard]] Number at(size_t index) const;
  [[nodiscard]] ScalarType type() const { return {kind, static_cast<uint32_t>(width)}; }
};

}  // namespace gpubench
