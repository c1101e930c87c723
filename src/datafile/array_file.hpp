// The whole contents of a buffer or an image, from a file.
#pragma once

#include <filesystem>
#include <vector>

#include "support/scalar.hpp"

namespace gpubench {

// NumPy's arrays of any shape, and text, are converted to `type`. A .bin or .raw file is taken as
// it is. Throws InputError for a number that the type cannot hold.
std::vector<std::byte> read_array(const std::filesystem::path& path, ScalarType type);

}  // namespace gpubench
