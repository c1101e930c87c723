#include "support/numbers.hpp"

#include <charconv>
#include <cmath>
#include <regex>

#include <fmt/format.h>

#include "support/text.hpp"

namespace gpubench {

std::optional<double> parse_real(std::string_view text) {
  double number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc() || end != text.data() + text.size()) return std::nullopt;
  return number;
}

// Every limit is far below 2^53, so a double holds any number that matters exactly.
std::optional<uint64_t> as_whole(std::optional<double> number) {
  if (!number || !(*number >= 0 && *number <= 0x1p53) || std::floor(*number) != *number) {
    return std::nullopt;
  }
  return static_cast<uint64_t>(*number);
}

std::optional<uint64_t> parse_whole(std::string_view text) {
  constexpr size_t kLongestNumber = 40;
  text = trimmed(text);
  if (text.size() > kLongestNumber) return std::nullopt;
  if (const auto plain = parse_real(text)) return as_whole(plain);

  static const std::regex grouped(R"([1-9]\d{0,2}([,_' ]\d{3})+)");
  static const std::regex power(R"((\d+) *\^ *(\d+))");
  static const std::regex scaled(R"(([\d.]+) *([kmg])(i?)b?)");
  std::string lower = lower_case(text);
  std::smatch parts;
  const auto part = [&](size_t index) { return parse_real(parts.str(index)).value_or(NAN); };
  if (std::regex_match(lower, grouped)) {
    std::erase_if(lower, [](char letter) { return letter < '0' || letter > '9'; });
    return as_whole(parse_real(lower));
  }
  if (std::regex_match(lower, parts, power)) return as_whole(std::pow(part(1), part(2)));
  if (!std::regex_match(lower, parts, scaled)) return std::nullopt;
  const size_t steps = std::string_view("kmg").find(parts.str(2)) + 1;
  // Shifting the decimal point in the text keeps 1.1k exact.
  if (parts.length(3) == 0)
    return as_whole(parse_real(fmt::format("{}e{}", parts.str(1), 3 * steps)));
  return as_whole(std::ldexp(part(1), static_cast<int>(10 * steps)));
}

std::optional<double> parse_number(std::string_view text) {
  if (const auto whole = parse_whole(text)) return static_cast<double>(*whole);
  return parse_real(text);
}

std::optional<std::pair<double, double>> parse_interval(std::string_view text) {
  const size_t dots = text.find("..");
  if (dots == std::string_view::npos) return std::nullopt;
  const auto low = parse_number(text.substr(0, dots));
  const auto high = parse_number(text.substr(dots + 2));
  if (!low || !high || !(*low <= *high)) return std::nullopt;
  return std::pair(*low, *high);
}

}  // namespace gpubench
