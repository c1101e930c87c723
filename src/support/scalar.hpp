// The types of number that shaders and users' buffers hold, known only at run time.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>

namespace gpubench {

struct ScalarType {
  enum class Kind : uint8_t { kUnsigned, kSigned, kFloat };

  Kind kind = Kind::kUnsigned;
  uint32_t bytes = 4;

  bool operator==(const ScalarType&) const = default;

  [[nodiscard]] bool is_float() const { return kind == Kind::kFloat; }
  [[nodiscard]] std::string name() const;  // "u32"

  // The finite range. For 64-bit integers, the part of it that a double holds.
  [[nodiscard]] double least() const;
  [[nodiscard]] double most() const;
  // Whether storing it would at most round a float.
  [[nodiscard]] bool holds(double value) const;

  void store(double value, std::byte* place) const;
  [[nodiscard]] double load(const std::byte* place) const;
  [[nodiscard]] std::string text(const std::byte* place) const;
};

inline constexpr auto kScalarTypes = [] {
  using enum ScalarType::Kind;
  return std::to_array<ScalarType>({{kUnsigned, 1},
                                    {kUnsigned, 2},
                                    {kUnsigned, 4},
                                    {kUnsigned, 8},
                                    {kSigned, 1},
                                    {kSigned, 2},
                                    {kSigned, 4},
                                    {kSigned, 8},
                                    {kFloat, 2},
                                    {kFloat, 4},
                                    {kFloat, 8}});
}();

}  // namespace gpubench
