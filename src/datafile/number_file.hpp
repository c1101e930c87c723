// A user's numbers, from a column of text, a JSON array or raw little-endian binary.
#pragma once

#include <filesystem>
#include <limits>
#include <optional>
#include <vector>

#include "datafile/column.hpp"

namespace gpubench {

enum class FileFormat : uint8_t {
  kText,
  kJson,
  kBinary,    // as wide as the type that is read
  kBinary64,  // the 64-bit type of the same kind
};

struct NumberFile {
  std::filesystem::path path;
  std::optional<FileFormat> format;  // without it, the file's extension decides
  ColumnChoice column;
  uint64_t most_numbers = 0;
  uint64_t largest = std::numeric_limits<uint64_t>::max();  // for unsigned types
  bool ascending = false;
};

// For uint32_t, int32_t, uint64_t, float and double. Throws InputError with the line, or the index
// in a binary file, of a number that the type cannot hold.
template <class T>
std::vector<T> parse_numbers(std::string_view contents, const NumberFile& file);

template <class T>
std::vector<T> read_numbers(const NumberFile& file);

}  // namespace gpubench
