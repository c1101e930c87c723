// Sparse matrices in the Matrix Market coordinate format.
#pragma once

#include <cstdint>
#include <vector>

#include "datafile/text_file.hpp"

namespace gpubench {

struct MatrixRows {
  std::vector<uint32_t> lengths;
  bool mirrored = false;  // the file holds one triangle, and the other was counted too
};

bool is_matrix_market(std::string_view text);

// Throws InputError with the line of any fault.
MatrixRows read_matrix_rows(const TextFile& file, uint64_t most_rows);

}  // namespace gpubench
