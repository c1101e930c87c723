// Any data file is read or refused. The last two bytes choose how, so that a signature can start
// it.
#include <array>

#include "datafile/number_file.hpp"

extern "C" int LLVMFuzzerTestOneInput(const char* data, size_t size) {
  using namespace gpubench;
  try {
    if (size < 2) return 0;
    const std::string_view contents(data, size - 2);
    size_t mode = static_cast<uint8_t>(data[size - 2]) + 256 * static_cast<uint8_t>(data[size - 1]);
    const auto pick = [&mode](size_t choices) {
      const size_t choice = mode % choices;
      mode /= choices;
      return choice;
    };
    const std::array<ColumnChoice, 4> columns{{{}, {}, uint64_t{2}, "count"}};
    const std::array<std::optional<bool>, 3> flags{{std::nullopt, true, false}};
    const NumberFile file{.format = static_cast<FileFormat>(pick(5)),
                          .table = {columns.at(pick(4)), flags.at(pick(3)), flags.at(pick(3))},
                          .meaning = static_cast<Meaning>(pick(3)),
                          .most_numbers = 1000};
    if (pick(2) == 1) {
      parse_numbers<float>(contents, file);
    } else {
      parse_numbers<uint32_t>(contents, file);
    }
  } catch (const InputError&) {
    return 0;  // a refusal is a right answer
  }
  return 0;
}
