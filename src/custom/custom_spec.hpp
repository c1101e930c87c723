// A problem of the user's own, as its config describes it.
#pragma once

#include <filesystem>

#include "custom/formula.hpp"
#include "model/primitive.hpp"

namespace gpubench {

inline constexpr size_t kMostArrays = 32;
inline constexpr uint64_t kMostComponents = 256;

enum class ArrayRole : uint8_t { kInput, kOutput, kInout, kScratch };
inline constexpr std::array<std::string_view, 4> kArrayRoleNames{"input", "output", "inout",
                                                                 "scratch"};
inline constexpr std::array<std::string_view, 3> kExtentKeys{"width", "height", "depth"};
inline constexpr std::array<std::string_view, 3> kLayeredExtentKeys{"width", "height", "layers"};

// Random values from `least` to `most`, or a file. Each list has one formula, one for each
// component, or none for the default.
struct ArrayFill {
  std::vector<Formula> least;
  std::vector<Formula> most;
  std::optional<std::filesystem::path> file;

  bool operator==(const ArrayFill&) const = default;
};

// A buffer or an image.
struct ArraySpec {
  std::string name;
  ArrayRole role = ArrayRole::kInput;
  std::vector<ScalarType> types{ScalarType()};  // one, or one for each component; all of one size
  uint32_t components = 1;                      // of an element or a texel
  // A buffer's count, which its file may give instead, or an image's by extent_keys().
  std::vector<Formula> extent;
  std::optional<ImageShape> image;  // but for its extent
  ArrayFill fill;
  bool ordered = true;  // or else right outputs hold the same elements in any order
  std::optional<std::filesystem::path> expected;

  bool operator==(const ArraySpec&) const = default;

  [[nodiscard]] bool is_checked() const {
    return role == ArrayRole::kOutput || role == ArrayRole::kInout;
  }
  [[nodiscard]] bool is_filled() const {
    return role == ArrayRole::kInput || role == ArrayRole::kInout;
  }
  [[nodiscard]] const auto& extent_keys() const {
    return image && image->is_layered ? kLayeredExtentKeys : kExtentKeys;
  }
  [[nodiscard]] uint32_t scalar_bytes() const { return types.front().bytes; }
  // Of the scalar that starts so many bytes into the array.
  [[nodiscard]] ScalarType type_at(uint64_t offset) const {
    return types.size() == 1 ? types.front() : types[offset / scalar_bytes() % types.size()];
  }
};

enum class CheckKind : uint8_t { kNone, kAgainst, kFiles };

struct CustomSpec {
  std::vector<std::string> numbers;  // "numbers.NAME", which can be swept
  std::vector<ArraySpec> arrays;     // the buffers, and then the images
  CheckKind check = CheckKind::kNone;
  double tolerance = 0;
  std::optional<Formula> bytes;  // that the ceiling moves

  bool operator==(const CustomSpec&) const = default;

  [[nodiscard]] std::vector<std::filesystem::path> files() const;
};

// The names that a variant's formulas may use, with no meaningful values.
Variables formula_names(const CustomSpec& spec);

// Its problems are the spec with each value of its numbers.
Primitive custom_primitive(CustomSpec spec, const Primitive& listed);

}  // namespace gpubench
