// One buffer or image of a user's problem, with its formulas worked out and its files read.
#pragma once

#include "custom/custom_spec.hpp"
#include "primitives/inputs/value_range.hpp"

namespace gpubench {

// Adds NAME.count and, for an image, NAME.width and so on.
void add_extent_names(const ArraySpec& spec, std::span<const uint64_t> extent,
                      Variables& variables);

struct Array {
  // Throws InputError for a size past the limits, a fill that the type cannot hold, or a file of
  // another size.
  Array(const ArraySpec& described, const Variables& variables);

  [[nodiscard]] uint64_t element_bytes() const {
    return uint64_t{spec.components} * spec.scalar_bytes();
  }
  [[nodiscard]] uint64_t bytes() const { return elements * element_bytes(); }
  [[nodiscard]] bool is_random() const;

  // For the array itself. One that is in place also needs a port that holds its start.
  [[nodiscard]] Port port() const;
  void fill(const Random& random, uint64_t offset, std::span<std::byte> block) const;

  // Of the scalar with this index: "target[7]", "target[7][2]" or "target at x 3, y 4, channel g".
  [[nodiscard]] std::string place_text(uint64_t scalar) const;
  // "source 1,024 f32", "frame 64 x 48 rgba8"
  [[nodiscard]] std::string text() const;

  const ArraySpec& spec;
  std::vector<uint64_t> extent;
  uint64_t elements = 1;
  std::vector<ValueRange> ranges;   // for each component
  std::vector<std::byte> contents;  // of its file
  std::vector<std::byte> expected;
};

}  // namespace gpubench
