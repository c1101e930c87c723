#include "custom/array.hpp"

#include <algorithm>
#include <cstring>

#include <fmt/ranges.h>

#include "datafile/array_file.hpp"
#include "support/text.hpp"

namespace gpubench {
namespace {

std::vector<ValueRange> ranges_of(const ArraySpec& spec, const Variables& variables) {
  const auto type_of = [&](size_t component) {
    return spec.type_at(component * spec.scalar_bytes());
  };
  const auto bound = [&](const std::vector<Formula>& formulas, size_t component, double usual) {
    const ScalarType type = type_of(component);
    if (formulas.empty()) return usual;
    const Formula& formula = formulas[component % formulas.size()];
    const double value = formula.value(variables);
    if (!type.holds(value))
      throw InputError("{}: comes to {}; expected a number that {} holds", formula.origin, value,
                       type.name());
    return value;
  };
  std::vector<ValueRange> ranges;
  for (size_t component = 0; component < spec.components; ++component) {
    const ScalarType type = type_of(component);
    const ValueRange& range = ranges.emplace_back(
        ValueRange{bound(spec.fill.least, component, 0),
                   bound(spec.fill.most, component, type.is_float() ? 1 : type.most())});
    if (range.low <= range.high) continue;
    throw InputError("{}: the least value, {}, is over the greatest, {}",
                     (spec.fill.least.empty() ? spec.fill.most : spec.fill.least).front().origin,
                     range.low, range.high);
  }
  return ranges;
}

void require_size(const std::filesystem::path& file, uint64_t bytes, const Array& array) {
  if (bytes == array.bytes()) return;
  const uint32_t each = array.spec.scalar_bytes();
  throw InputError("{}: holds {} numbers; expected {}, for {}", file.string(),
                   static_cast<double>(bytes) / each, array.bytes() / each, array.text());
}

}  // namespace

void add_extent_names(const ArraySpec& spec, std::span<const uint64_t> extent,
                      Variables& variables) {
  double count = 1;
  for (size_t axis = 0; axis < extent.size(); ++axis) {
    count *= static_cast<double>(extent[axis]);
    if (spec.image)
      variables[fmt::format("{}.{}", spec.name, spec.extent_keys().at(axis))] =
          static_cast<double>(extent[axis]);
  }
  variables[spec.name + ".count"] = count;
}

Array::Array(const ArraySpec& described, const Variables& variables)
    : spec(described), ranges(ranges_of(described, variables)) {
  for (const Formula& formula : spec.extent) {
    elements *= extent.emplace_back(formula.whole(variables, kMostElements));
    if (elements > kMostElements || (spec.image && elements == 0)) {
      throw InputError("{}: an image of {} has no texels, or over 2^30", formula.origin,
                       fmt::join(extent, " x "));
    }
  }
  // A buffer's file may have any shape.
  const std::vector<uint64_t> shape = spec.image ? port().shape : std::vector<uint64_t>();
  if (spec.fill.file) {
    contents = read_array(*spec.fill.file, spec.types, shape);
    if (extent.empty()) elements = extent.emplace_back(divide_up(contents.size(), element_bytes()));
    require_size(*spec.fill.file, contents.size(), *this);
  }
  if (spec.expected) {
    expected = read_array(*spec.expected, spec.types, shape);
    require_size(*spec.expected, expected.size(), *this);
  }
}

bool Array::is_random() const {
  return spec.is_filled() && !spec.fill.file &&
         std::ranges::any_of(ranges,
                             [](const ValueRange& range) { return range.low < range.high; });
}

Port Array::port() const {
  const uint64_t whole_words = round_up(bytes(), kWordBytes);
  Port port{.name = spec.name,
            .role = spec.role == ArrayRole::kInput ? Role::kInput : Role::kOutput,
            .bytes = whole_words,
            .least_bytes = spec.role == ArrayRole::kScratch ? 0 : whole_words,
            .scalar = stored_type(spec.types),
            .shape = {extent.rbegin(), extent.rend()},
            .image = spec.image};
  // The usual guard is so large a float that adding to it would change nothing. This one is
  // about 1.2.
  if (spec.role == ArrayRole::kInout && std::ranges::any_of(spec.types, &ScalarType::is_float))
    port.guard = 0x3F9E3C52;
  if (spec.components > 1) port.shape.push_back(spec.components);
  if (port.image) port.image->extent.assign(extent.begin(), extent.end());
  if (!spec.ordered && element_bytes() == kWordBytes) port.leeway = Leeway::kOrderOfWords;
  if (!spec.ordered && element_bytes() == kPairBytes) port.leeway = Leeway::kOrderOfPairs;
  return port;
}

void Array::fill(const Random& random, uint64_t offset, std::span<std::byte> block) const {
  const uint64_t own = std::min<uint64_t>(block.size(), bytes() - offset);
  std::ranges::fill(block.subspan(own), std::byte{0});
  if (spec.fill.file) {
    std::memcpy(block.data(), &contents[offset], own);
    return;
  }
  uint64_t index = offset / spec.scalar_bytes();
  for (uint64_t at = 0; at < own; at += spec.scalar_bytes(), ++index) {
    const ScalarType type = spec.type_at(offset + at);
    type.store(ranges[index % spec.components].uniform(random.unit(index), !type.is_float()),
               &block[at]);
  }
}

std::string Array::place_text(uint64_t scalar) const {
  uint64_t element = scalar / spec.components;
  const uint64_t component = scalar % spec.components;
  if (!spec.image) {
    return fmt::format("{}[{}]{}", spec.name, element,
                       spec.components > 1 ? fmt::format("[{}]", component) : "");
  }
  std::vector<std::string> parts;
  const std::array axes{"x", "y", spec.image->is_layered ? "layer" : "z"};
  for (size_t axis = 0; axis < extent.size(); element /= extent[axis++])
    parts.push_back(fmt::format("{} {}", axes.at(axis), element % extent[axis]));
  if (spec.components > 1)
    parts.push_back(fmt::format("channel {}", std::string_view("rgba").at(component)));
  return fmt::format("{} at {}", spec.name, fmt::join(parts, ", "));
}

std::string Array::text() const {
  if (spec.image)
    return fmt::format("{} {}{} {}", spec.name, fmt::join(extent, " x "),
                       spec.image->is_layered ? " layers" : "", spec.image->format.name());
  return fmt::format("{} {} {}{}", spec.name, count_text(elements),
                     spec.types.size() == 1 ? spec.types.front().name()
                                            : fmt::format("mixed{}", 8 * spec.scalar_bytes()),
                     spec.components > 1 ? fmt::format("x{}", spec.components) : "");
}

}  // namespace gpubench
