#pragma once

#include "custom/array.hpp"

namespace gpubench {

// All of an output's own bytes.
std::vector<std::byte> read_output(const Array& array, BufferId port, Outputs& outputs);

// Whether it holds only the poison, or only NaN.
bool is_blank(const Array& array, std::span<const std::byte> bytes);

// A float may be off by `tolerance` times the greater of 1 and its expected magnitude, and an
// integer by `tolerance`. An array that is not ordered must hold exactly the same elements.
Fault check_array(const Array& array, BufferId port, Outputs& outputs,
                  std::span<const std::byte> expected, double tolerance);

}  // namespace gpubench
