#include "datafile/array_file.hpp"

#include "datafile/npy.hpp"
#include "datafile/number_file.hpp"

namespace gpubench {
namespace {

std::vector<std::byte> bytes_of(std::string_view text) {
  const auto bytes = std::as_bytes(std::span(text));
  return {bytes.begin(), bytes.end()};
}

template <class NumberAt>
std::vector<std::byte> stored_as(ScalarType type, const std::string& name, size_t count,
                                 const NumberAt& number_at) {
  std::vector<std::byte> bytes(count * type.bytes);
  for (size_t index = 0; index < count; ++index) {
    const double value = number_at(index);
    if (!type.holds(value)) {
      throw InputError("{}: index {}: found {}; expected a number that {} holds", name, index,
                       value, type.name());
    }
    type.store(value, &bytes[index * type.bytes]);
  }
  return bytes;
}

std::vector<std::byte> from_npy(const std::string& name, std::string_view contents,
                                ScalarType type) {
  const NpyArray array = npy_array(name, contents);
  if (array.is_by_column && array.extents.size() > 1)
    throw InputError("{}: is in Fortran's order; save numpy.ascontiguousarray of it", name);
  const Packed& numbers = array.numbers;
  if (numbers.type() == type && !numbers.big_endian) return bytes_of(numbers.bytes);
  return stored_as(type, name, numbers.count, [&](size_t index) {
    return std::visit([](auto number) { return static_cast<double>(number); }, numbers.at(index));
  });
}

}  // namespace

std::vector<std::byte> read_array(const std::filesystem::path& path, ScalarType type) {
  const std::string name = path.string();
  const std::string contents = read_data_file(path);
  if (is_npy(contents)) return from_npy(name, contents, type);
  const NumberFile file{.path = path, .most_numbers = contents.size(), .may_be_infinite = true};
  if (format_of(file) == FileFormat::kBinary) return bytes_of(contents);
  const std::vector<double> numbers = parse_numbers<double>(contents, file).numbers;
  return stored_as(type, name, numbers.size(), [&](size_t index) { return numbers[index]; });
}

}  // namespace gpubench
