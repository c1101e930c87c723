// Numbers as they are spelt in a table's cells.
#pragma once

#include <charconv>
#include <cstdint>
#include <optional>
#include <string_view>
#include <variant>

namespace gpubench {

// No one type holds every 64-bit number exactly.
using Number = std::variant<uint64_t, int64_t, double>;

template <class T, class... Base>
std::optional<T> parse_exactly(std::string_view text, Base... base) {
  T number{};
  const auto [end, error] =
      std::from_chars(text.data(), text.data() + text.size(), number, base...);
  return error == std::errc() && end == text.data() + text.size() ? std::optional(number)
                                                                  : std::nullopt;
}

// A number with any digit groups, decimal comma or 0x. Else why it could be one of two numbers, or
// an empty text if it is none.
std::variant<Number, std::string_view> parse_cell(std::string_view cell, char separator,
                                                  bool allows_fractions);

// A bad number counts too, so that it is refused and not passed over as a title.
bool is_meant_as_number(std::string_view cell);

}  // namespace gpubench
