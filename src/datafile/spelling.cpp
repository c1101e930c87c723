#include "datafile/spelling.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <regex>

#include "support/numbers.hpp"
#include "support/text.hpp"

namespace gpubench {
namespace {

// Without digit groups, a plus sign or a decimal comma. Nothing where one mark before three digits
// may be either: "1.000" as a whole number, or "1,000" where fractions are allowed or the file's
// separator suggests decimal commas.
std::optional<std::string> plain_spelling(std::string_view cell, char separator,
                                          bool allows_fractions) {
  constexpr size_t kLongestGrouped = 64;
  // Spreadsheets also group with the two no-break spaces and a curly apostrophe.
  static const std::regex grouped(
      "(-?[1-9]\\d{0,2})((,|\\.|'|_| |\xC2\xA0|\xE2\x80\xAF|\xE2\x80\x99)\\d{3}((?:\\3\\d{3})*))"
      "((?!\\3)[.,]\\d+)?");
  std::string text = lower_case(cell.substr(cell.starts_with('+') ? 1 : 0));
  std::smatch parts;
  if (text.size() <= kLongestGrouped && text.find_first_not_of("-0123456789") <= 4 &&
      std::regex_match(text, parts, grouped)) {
    const bool may_be_decimal = parts.length(4) == 0 && parts.length(5) == 0;
    if (may_be_decimal && parts[3] == ".")
      return allows_fractions ? std::optional(text) : std::nullopt;
    if (may_be_decimal && parts[3] == "," && (allows_fractions || separator == ';'))
      return std::nullopt;
    std::string groups = parts.str(2);
    std::erase_if(groups, [](char letter) { return letter < '0' || letter > '9'; });
    text = parts.str(1) + groups + parts.str(5);
  }
  std::ranges::replace(text, ',', '.');
  return text;
}

std::optional<Number> parse_plain(std::string_view text, bool allows_point, int base = 10) {
  if (const auto number = parse_exactly<uint64_t>(text, base)) return *number;
  if (const auto number = parse_exactly<int64_t>(text, base)) return *number;
  if (!allows_point) return std::nullopt;
  return parse_exactly<double>(text,
                               base == 16 ? std::chars_format::hex : std::chars_format::general);
}

}  // namespace

std::variant<Number, std::string_view> parse_cell(std::string_view cell, char separator,
                                                  bool allows_fractions) {
  if (const auto number = parse_plain(cell, allows_fractions)) return *number;
  auto text = plain_spelling(cell, separator, allows_fractions);
  if (!text) return "its . or , could be a decimal point or a thousands separator";
  const size_t sign = text->starts_with('-') ? 1 : 0;
  const bool is_hex = text->compare(sign, 2, "0x") == 0;
  if (is_hex) text->erase(sign, 2);
  if (is_hex && allows_fractions && text->size() >= 8 && parse_exactly<uint64_t>(*text, 16))
    return "it could be a number or the bits of a float";
  if (const auto number = parse_plain(*text, true, is_hex ? 16 : 10)) return *number;
  // Of a config's spellings only the powers, since the m of "5 m" may be a unit.
  if (const auto power = text->find('^') != std::string::npos ? parse_whole(*text) : std::nullopt)
    return Number(*power);
  return "";
}

bool is_meant_as_number(std::string_view cell) {
  const size_t digit = cell.find_first_not_of("+-.( ");
  if (digit != std::string_view::npos && std::isdigit(static_cast<uint8_t>(cell[digit])) != 0) {
    return std::ranges::count_if(cell, [](uint8_t letter) { return std::isalpha(letter); }) <= 1 ||
           same_name(cell.substr(digit, 2), "0x");
  }
  // The zeros of the full-width, Arabic and Persian digits, each followed by the other nine.
  for (const std::string_view zero : {"\uFF10", "\u0660", "\u06F0"}) {
    const size_t last = zero.size() - 1;
    if (cell.size() > last && cell.starts_with(zero.substr(0, last)) &&
        static_cast<uint8_t>(cell[last] - zero[last]) <= 9) {
      return true;
    }
  }
  // What programs write in place of a number.
  constexpr auto kMarks =
      std::to_array<std::string_view>({"nan", "inf", "+inf", "-inf", "infinity", "+infinity",
                                       "-infinity", "na", "n/a", "#n/a", "null", "none"});
  const bool is_formula_error = cell.starts_with('#') && cell.find(' ') == std::string_view::npos &&
                                (cell.ends_with('!') || cell.ends_with('?'));
  return is_formula_error || (cell.size() <= 9 && find_name(cell, kMarks));
}

}  // namespace gpubench
