// Text for people: amounts with units, and names as they were probably meant.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/amounts.hpp"

namespace gpubench {

std::string uuid_text(std::span<const uint8_t, 16> bytes);

std::string lower_case(std::string_view text);
std::string_view trimmed(std::string_view text);
std::string_view without_bom(std::string_view text);
std::vector<std::string_view> split(std::string_view text, char separator);

// Valid UTF-8 on one line, which cannot move a terminal's cursor or reorder what follows it. Each
// character that could becomes a space, and each stray byte U+FFFD.
std::string printable(std::string_view text);
// The same, but with its line breaks.
std::string printable_lines(std::string_view text);
// JSON that means the same, with those characters as \u escapes.
std::string printable_json(std::string_view json);

// Breaks `text` at spaces into lines of at most `width` columns, each starting with `indent`.
std::string wrapped(std::string_view text, std::string_view indent, size_t width);

// Names match in any letter case, and with either of - and _.
bool same_name(std::string_view left, std::string_view right);
std::optional<size_t> find_name(std::string_view name, std::span<const std::string_view> names);
bool is_typo_of(std::string_view found, std::string_view name);

// "one of a, b, c", and which of them `found` looks like a typo of.
std::string expected_names(std::string_view found, std::span<const std::string_view> names);

}  // namespace gpubench
