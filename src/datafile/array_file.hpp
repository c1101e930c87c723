// The whole contents of a buffer or an image, from a file.
#pragma once

#include <filesystem>
#include <span>
#include <vector>

#include "support/scalar.hpp"

namespace gpubench {

// The type of a NumPy array that holds numbers of these types, which have one size, bit for bit.
ScalarType stored_type(std::span<const ScalarType> types);

// NumPy's arrays and text are converted to `types`, in turn. A .bin or .raw file is taken as it is.
// Throws InputError for a number that its type cannot hold, and for an array that has as many
// dimensions as `shape` but another shape.
std::vector<std::byte> read_array(const std::filesystem::path& path,
                                  std::span<const ScalarType> types,
                                  std::span<const uint64_t> shape);

}  // namespace gpubench
