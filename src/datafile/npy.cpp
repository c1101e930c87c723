#include "datafile/npy.hpp"

#include <regex>
#include <utility>

#include <fmt/ranges.h>

#include "base/numeric.hpp"

namespace gpubench {
namespace {

constexpr std::string_view kNpySignature = "\x93NUMPY";

// The groups that the value of one key matches, in a header that is a Python dictionary.
std::smatch npy_field(const std::string& header, std::string_view key, std::string_view value) {
  std::smatch groups;
  std::regex_search(header, groups, std::regex(fmt::format(R"(['"]{}['"]:{})", key, value)));
  return groups;
}

Packed npy_type(const std::string& name, const std::string& header) {
  const std::smatch type = npy_field(header, "descr", R"(['"]([<>|=]?)([uifb])(1|2|4|8|16)['"])");
  const bool is_float = !type.empty() && type[2] == "f";
  const size_t width = type.empty() ? 0 : std::stoul(type[3]);
  // The widest float is C's long double, whatever that is on this machine.
  if (is_float ? width == 1 || width > sizeof(long double) : width == 0 || width > 8) {
    throw InputError("{}: expected a NumPy array of integers or floats; its header is {:.100}",
                     name, printable(header));
  }
  const auto whole = type[2] == "i" ? Packed::Kind::kSigned : Packed::Kind::kUnsigned;
  return {.kind = is_float ? Packed::Kind::kFloat : whole,
          .width = width,
          .big_endian = type[1] == ">"};
}

}  // namespace

bool is_npy(std::string_view contents) { return contents.starts_with(kNpySignature); }

NpyArray npy_array(const std::string& name, std::string_view contents) {
  constexpr size_t kLongestHeader = 1000;
  const auto take = [&](size_t size) {
    if (size > contents.size()) throw InputError("{}: the NumPy header is cut short", name);
    return std::exchange(contents, contents.substr(size)).substr(0, size);
  };
  const int version = static_cast<uint8_t>(take(kNpySignature.size() + 2)[kNpySignature.size()]);
  if (version < 1 || version > 3)
    throw InputError("{}: has NumPy's format {}; expected 1 to 3", name, version);
  const size_t length_bytes = version == 1 ? 2 : 4;
  const Packed length{.bytes = take(length_bytes), .width = length_bytes};
  std::string header(take(std::get<uint64_t>(length.at(0))));
  std::erase(header, ' ');
  header.resize(std::min(header.size(), kLongestHeader));

  Packed numbers = npy_type(name, header);
  const std::smatch order = npy_field(header, "fortran_order", "(True|False)");
  const std::smatch shape = npy_field(header, "shape", R"(\(([\d,L]*)\))");
  if (order.empty() || shape.empty()) throw InputError("{}: the NumPy header is damaged", name);
  const std::string extents_text = shape.str(1);
  std::vector<double> extents;  // as doubles, whose product cannot wrap
  double count = 1;
  for (const std::string_view word : split(extents_text, ',')) {
    const auto extent = parse_exactly<double>(word.substr(0, word.find('L')));
    if (extent) count *= extents.emplace_back(*extent);
  }
  if (count * static_cast<double>(numbers.width) != static_cast<double>(contents.size())) {
    throw InputError("{}: has {} bytes of data; expected an array of shape ({}) and type {}", name,
                     contents.size(), extents_text, numbers.type().name());
  }
  numbers.bytes = contents;
  numbers.count = contents.size() / numbers.width;
  return {numbers, extents, extents_text, order[1] == "True"};
}

Packed npy_numbers(const std::string& name, std::string_view contents, const ColumnChoice& column) {
  auto [numbers, extents, extents_text, is_by_column] = npy_array(name, contents);
  const bool is_list = std::ranges::count_if(extents, [](double each) { return each > 1; }) < 2;
  if (numbers.count == 0 || (is_list && std::holds_alternative<std::monostate>(column)))
    return numbers;

  const auto* const chosen = std::get_if<uint64_t>(&column);
  if (chosen == nullptr || extents.size() != 2 || static_cast<double>(*chosen) > extents[1]) {
    throw InputError(R"({}: has the shape ({}); expected one dimension, or two with the number )"
                     R"(of a column in "column")",
                     name, extents_text);
  }
  const auto columns = static_cast<size_t>(extents[1]);
  numbers.count /= columns;
  numbers.bytes.remove_prefix((*chosen - 1) * numbers.width * (is_by_column ? numbers.count : 1));
  if (!is_by_column) numbers.stride *= columns;
  return numbers;
}

std::string npy_header(ScalarType type, std::span<const uint64_t> shape) {
  constexpr size_t kPreambleBytes = 10;
  constexpr size_t kAlignment = 64;
  std::string fields = fmt::format("{{'descr': '<{}{}', 'fortran_order': False, 'shape': ({},), }}",
                                   type.name().front(), type.bytes, fmt::join(shape, ", "));
  fields.resize(round_up(kPreambleBytes + fields.size() + 1, kAlignment) - kPreambleBytes - 1, ' ');
  const size_t length = fields.size() + 1;
  return fmt::format("{}{:c}{:c}{}{}{}\n", kNpySignature, 1, 0, static_cast<char>(length % 256),
                     static_cast<char>(length / 256), fields);
}

}  // namespace gpubench
