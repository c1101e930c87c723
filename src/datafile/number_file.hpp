// A user's numbers, from a column of text, a JSON array, raw binary, NumPy or Matrix Market.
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
  kBinary,    // as wide as the type that is read, unless the bytes leave doubt
  kBinary64,  // the 64-bit type of the same kind
  kBinary32,
};

enum class Meaning : uint8_t { kValues, kCounts, kOffsets };

struct NumberFile {
  std::filesystem::path path;
  // A signature of NumPy or Matrix Market overrules it. Without it, the file's extension decides.
  std::optional<FileFormat> format;
  TableOptions table;
  Meaning meaning = Meaning::kValues;
  uint64_t most_numbers = 0;
  uint64_t largest = std::numeric_limits<uint64_t>::max();  // for whole numbers
  bool may_be_infinite = false;
  bool keeps_any_float =
      false;  // NaNs, subnormal numbers and the sign of a zero, for no arithmetic
};

FileFormat format_of(const NumberFile& file);
std::string read_data_file(const std::filesystem::path& path);

template <class T>
struct FileNumbers {
  std::vector<T> numbers;
  std::string origin;  // counts.csv (column 2 "count"; skipped line 1)
};

// For uint32_t, int32_t, uint64_t, float and double. Throws InputError with the line, or the index
// in a binary file, of a number that the type cannot hold.
template <class T>
FileNumbers<T> parse_numbers(std::string_view contents, const NumberFile& file);

template <class T>
FileNumbers<T> read_numbers(const NumberFile& file);

}  // namespace gpubench
