// Any data file is read or refused. The first byte chooses how it is read.
#include <array>

#include "datafile/number_file.hpp"

extern "C" int LLVMFuzzerTestOneInput(const char* data, size_t size) {
  using namespace gpubench;
  try {
    if (size == 0) return 0;
    const auto mode = static_cast<uint8_t>(data[0]);
    const std::array<ColumnChoice, 4> columns{{{}, {}, uint64_t{2}, "count"}};
    const NumberFile file{.format = static_cast<FileFormat>(mode % 4),
                          .column = columns.at(mode / 4 % 4),
                          .most_numbers = 1000,
                          .ascending = (mode & 16) != 0};
    if ((mode & 32) != 0) {
      parse_numbers<float>({data + 1, size - 1}, file);
    } else {
      parse_numbers<uint32_t>({data + 1, size - 1}, file);
    }
  } catch (const InputError&) {
    return 0;  // a refusal is a right answer
  }
  return 0;
}
