// NumPy's .npy files.
#pragma once

#include "datafile/column.hpp"
#include "datafile/packed.hpp"

namespace gpubench {

bool is_npy(std::string_view contents);

struct NpyArray {
  Packed numbers;
  std::vector<double> extents;
  std::string extents_text;
  bool is_by_column = false;  // Fortran's order
};

NpyArray npy_array(const std::string& name, std::string_view contents);

// What precedes the numbers of an array in C's order.
std::string npy_header(ScalarType type, std::span<const uint64_t> shape);

// A whole array of one dimension, or one column of two. Throws InputError for anything else.
Packed npy_numbers(const std::string& name, std::string_view contents, const ColumnChoice& column);

}  // namespace gpubench
