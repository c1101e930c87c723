// NumPy's .npy files.
#pragma once

#include "datafile/column.hpp"
#include "datafile/packed.hpp"

namespace gpubench {

bool is_npy(std::string_view contents);

// A whole array of one dimension, or one column of two. Throws InputError for anything else.
Packed npy_numbers(const std::string& name, std::string_view contents, const ColumnChoice& column);

}  // namespace gpubench
