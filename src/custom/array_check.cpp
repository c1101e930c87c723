#include "custom/array_check.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>

#include <fmt/ranges.h>

#include "primitives/checks/mismatches.hpp"

namespace gpubench {
namespace {

// `bytes` lie `offset` bytes into their buffer.
bool holds_poison(std::span<const std::byte> bytes, uint64_t offset) {
  return std::ranges::all_of(bytes, [&](std::byte each) {
    return each == static_cast<std::byte>(kPoison >> 8 * (offset++ % kWordBytes));
  });
}

bool is_close(ScalarType type, const std::byte* expected, const std::byte* found,
              double tolerance) {
  if (std::memcmp(expected, found, type.bytes) == 0) return true;
  const double wanted = type.load(expected);
  const double got = type.load(found);
  if (!type.is_float()) return tolerance >= 1 && std::abs(got - wanted) <= tolerance;
  if (!std::isfinite(wanted)) return std::isnan(wanted) && std::isnan(got);
  return std::abs(got - wanted) <= tolerance * std::max(std::abs(wanted), 1.0);
}

// A lone byte is too often the poison's by chance, so its whole word must be.
std::string scalar_text(ScalarType type, std::span<const std::byte> bytes, uint64_t at) {
  const uint64_t word = at - at % kWordBytes;
  const uint64_t length =
      std::min<uint64_t>(std::max<uint64_t>(type.bytes, kWordBytes), bytes.size() - word);
  return holds_poison(bytes.subspan(word, length), 0) ? "nothing written" : type.text(&bytes[at]);
}

Fault check_in_order(const Array& array, BufferId port, Outputs& outputs,
                     std::span<const std::byte> expected, double tolerance) {
  const uint32_t each = array.spec.scalar_bytes();
  Mismatches all;
  outputs.read(port, 0, array.bytes(), [&](uint64_t offset, std::span<const std::byte> block) {
    const auto wanted = expected.subspan(offset, block.size());
    if (std::memcmp(wanted.data(), block.data(), block.size()) == 0) return;
    Mismatches::Block bad(all);
    for (uint64_t at = 0; at < block.size(); at += each) {
      const ScalarType type = array.spec.type_at(offset + at);
      if (is_close(type, &wanted[at], &block[at], tolerance)) continue;
      bad.add((offset + at) / each, [&] {
        return fmt::format("expected {}, found {}", scalar_text(type, wanted, at),
                           scalar_text(type, block, at));
      });
    }
  });
  return all.fault_at(array.place_text(all.first()), array.bytes() / each);
}

// The elements as strings of bytes, in order of those.
std::vector<std::string_view> sorted_elements(const Array& array,
                                              std::span<const std::byte> bytes) {
  std::vector<std::string_view> elements;
  for (uint64_t at = 0; at < bytes.size(); at += array.element_bytes()) {
    const auto element = bytes.subspan(at, array.element_bytes());
    // Most of a roomy output is often unwritten, and need not be sorted.
    if (element.size() % kWordBytes != 0 || !holds_poison(element, at))
      elements.emplace_back(reinterpret_cast<const char*>(element.data()), element.size());
  }
  std::ranges::sort(elements);
  return elements;
}

Fault check_in_any_order(const Array& array, std::span<const std::byte> found,
                         std::span<const std::byte> expected) {
  const auto got = sorted_elements(array, found);
  const auto wanted = sorted_elements(array, expected);
  std::vector<std::string_view> extra;
  std::vector<std::string_view> missing;
  std::ranges::set_difference(got, wanted, std::back_inserter(extra));
  std::ranges::set_difference(wanted, got, std::back_inserter(missing));
  if (extra.empty() && missing.empty()) return std::nullopt;

  const auto element = std::as_bytes(std::span((extra.empty() ? missing : extra).front()));
  std::vector<std::string> components;
  for (uint64_t at = 0; at < element.size(); at += array.spec.scalar_bytes())
    components.push_back(array.spec.type_at(at).text(&element[at]));
  const std::string counts =
      fmt::format("{} are missing and {} are extra, of {}", count_text(missing.size()),
                  count_text(extra.size()), count_text(wanted.size()));
  if (extra.empty())
    return fmt::format("{}: ({}) is missing; {}", array.spec.name, fmt::join(components, ", "),
                       counts);
  return fmt::format("{}[{}]: ({}) appears too often; {}", array.spec.name,
                     (element.data() - found.data()) / array.element_bytes(),
                     fmt::join(components, ", "), counts);
}

}  // namespace

std::vector<std::byte> read_output(const Array& array, BufferId port, Outputs& outputs) {
  std::vector<std::byte> bytes(array.bytes());
  outputs.read(port, 0, bytes.size(), [&](uint64_t offset, std::span<const std::byte> block) {
    std::ranges::copy(block, &bytes[offset]);
  });
  return bytes;
}

bool is_blank(const Array& array, std::span<const std::byte> bytes) {
  for (uint64_t at = 0; at < bytes.size(); at += array.spec.scalar_bytes()) {
    const ScalarType type = array.spec.type_at(at);
    if (!holds_poison(bytes.subspan(at, type.bytes), at) && !std::isnan(type.load(&bytes[at])))
      return false;
  }
  return true;
}

Fault check_array(const Array& array, BufferId port, Outputs& outputs,
                  std::span<const std::byte> expected, double tolerance) {
  if (array.spec.ordered) return check_in_order(array, port, outputs, expected, tolerance);
  return check_in_any_order(array, read_output(array, port, outputs), expected);
}

}  // namespace gpubench
