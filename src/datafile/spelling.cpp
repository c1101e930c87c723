#include "datafile/spelling.hpp"

#include <algorithm>
#include <regex>

namespace gpubench {

std::optional<std::string> plain_spelling(std::string_view cell, char separator,
                                          bool allows_fractions) {
  constexpr size_t kLongestGrouped = 64;
  // Spreadsheets also group with the two no-break spaces and a curly apostrophe.
  static const std::regex grouped(
      "(-?[1-9]\\d{0,2})((,|\\.|'|_| |\xC2\xA0|\xE2\x80\xAF|\xE2\x80\x99)\\d{3}((?:\\3\\d{3})*))"
      "((?!\\3)[.,]\\d+)?");
  std::string text(cell.substr(cell.starts_with('+') ? 1 : 0));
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

}  // namespace gpubench
