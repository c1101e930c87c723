#include "datafile/array_file.hpp"

#include <algorithm>

#include <fmt/ranges.h>

#include "datafile/npy.hpp"
#include "datafile/number_file.hpp"

namespace gpubench {
namespace {

std::vector<std::byte> bytes_of(std::string_view text) {
  const auto bytes = std::as_bytes(std::span(text));
  return {bytes.begin(), bytes.end()};
}

template <class NumberAt>
std::vector<std::byte> stored_as(std::span<const ScalarType> types, const std::string& name,
                                 size_t count, const NumberAt& number_at) {
  std::vector<std::byte> bytes(count * types.front().bytes);
  for (size_t index = 0; index < count; ++index) {
    const ScalarType type = types[index % types.size()];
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
                                std::span<const ScalarType> types,
                                std::span<const uint64_t> shape) {
  const NpyArray array = npy_array(name, contents);
  if (shape.size() > 1 && array.extents.size() == shape.size() &&
      !std::ranges::equal(array.extents, shape, {}, {},
                          [](uint64_t extent) { return static_cast<double>(extent); })) {
    throw InputError("{}: has the shape ({}); expected ({}), with the height before the width",
                     name, fmt::join(array.extents, ", "), fmt::join(shape, ", "));
  }
  if (array.is_by_column && array.extents.size() > 1)
    throw InputError("{}: is in Fortran's order; save numpy.ascontiguousarray of it", name);
  const Packed& numbers = array.numbers;
  if (numbers.type() == stored_type(types) && !numbers.big_endian) return bytes_of(numbers.bytes);
  return stored_as(types, name, numbers.count, [&](size_t index) {
    return std::visit([](auto number) { return static_cast<double>(number); }, numbers.at(index));
  });
}

}  // namespace

ScalarType stored_type(std::span<const ScalarType> types) {
  return types.size() == 1 ? types.front()
                           : ScalarType{ScalarType::Kind::kUnsigned, types.front().bytes};
}

std::vector<std::byte> read_array(const std::filesystem::path& path,
                                  std::span<const ScalarType> types,
                                  std::span<const uint64_t> shape) {
  const std::string name = path.string();
  const std::string contents = read_data_file(path);
  if (is_npy(contents)) return from_npy(name, contents, types, shape);
  const NumberFile file{.path = path, .most_numbers = contents.size(), .may_be_infinite = true};
  if (format_of(file) == FileFormat::kBinary) return bytes_of(contents);
  const std::vector<double> numbers = parse_numbers<double>(contents, file).numbers;
  return stored_as(types, name, numbers.size(), [&](size_t index) { return numbers[index]; });
}

}  // namespace gpubench
