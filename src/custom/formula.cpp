#include "custom/formula.hpp"

#include <algorithm>
#include <cctype>
#include <cmath>
#include <vector>

#include "base/error.hpp"
#include "support/numbers.hpp"
#include "support/text.hpp"

namespace gpubench {
namespace {

// It also bounds the parser's recursion.
constexpr size_t kLongestFormula = 500;

// NOLINTBEGIN(misc-no-recursion)
class FormulaParser {
 public:
  FormulaParser(const Formula& formula, const Variables& variables)
      : formula_(formula), variables_(variables), rest_(trimmed(formula.text)) {}

  double parse() {
    if (rest_.size() > kLongestFormula) fail(fmt::format("at most {} characters", kLongestFormula));
    if (rest_ == kToFillIn) throw InputError("{}: this value is yours to fill in", formula_.origin);
    const double result = sum();
    if (!rest_.empty()) fail("an operator");
    return result;
  }

 private:
  [[noreturn]] void fail(std::string_view expected) const {
    throw InputError("{}: found {} in \"{:.80}\"; expected {}", formula_.origin,
                     rest_.empty() ? "the end" : fmt::format("\"{:.20}\"", printable(rest_)),
                     printable(formula_.text), expected);
  }

  bool accept(char symbol) {
    if (!rest_.starts_with(symbol)) return false;
    rest_ = trimmed(rest_.substr(1));
    return true;
  }

  void expect(char symbol) {
    if (!accept(symbol)) fail(fmt::format("\"{}\"", symbol));
  }

  double sum() {
    double result = product();
    while (rest_.starts_with('+') || rest_.starts_with('-')) result += product();
    return result;
  }

  double product() {
    for (double result = signed_power();;) {
      if (accept('*')) {
        result *= signed_power();
      } else if (accept('/')) {
        result /= signed_power();
      } else {
        return result;
      }
    }
  }

  double signed_power() {
    if (accept('-')) return -signed_power();
    if (accept('+')) return signed_power();
    const double base = operand();
    return accept('^') ? std::pow(base, signed_power()) : base;
  }

  double operand() {
    if (accept('(')) {
      const double result = sum();
      expect(')');
      return result;
    }
    const auto is_in_word = [](uint8_t c) { return std::isalnum(c) != 0 || c == '_' || c == '.'; };
    std::string_view word(rest_.begin(), std::ranges::find_if_not(rest_, is_in_word));
    // The sign of an exponent, as in 1e-6, belongs to its number.
    if (word.size() < rest_.size() && !word.empty() &&
        std::isdigit(static_cast<uint8_t>(word[0])) != 0) {
      const std::string_view longer(rest_.begin(),
                                    std::find_if_not(word.end() + 1, rest_.end(), is_in_word));
      if (parse_real(longer)) word = longer;
    }
    const std::string_view after = trimmed(rest_.substr(word.size()));
    if (after.starts_with('(')) return call(lower_case(word), after);
    const double result = value_of(word);
    rest_ = after;
    return result;
  }

  [[nodiscard]] double value_of(std::string_view word) const {
    if (const auto exact = variables_.find(word); exact != variables_.end()) return exact->second;
    if (const auto number = parse_number(word)) return *number;
    std::vector<std::string_view> names;
    for (const auto& [name, value] : variables_) {
      if (same_name(name, word)) return value;
      names.emplace_back(name);
    }
    fail("a number or " + expected_names(word, names));
  }

  double call(const std::string& name, std::string_view arguments) {
    const bool takes_many = name == "min" || name == "max";
    if (!takes_many && name != "ceil" && name != "floor" && name != "log2")
      fail("ceil, floor, log2, min or max");
    rest_ = arguments;
    expect('(');
    double result = sum();
    if (name == "ceil") result = std::ceil(result);
    if (name == "floor") result = std::floor(result);
    if (name == "log2") result = std::log2(result);
    while (takes_many && accept(',')) {
      result = name == "min" ? std::min(result, sum()) : std::max(result, sum());
    }
    expect(')');
    return result;
  }

  const Formula& formula_;
  const Variables& variables_;
  std::string_view rest_;
};
// NOLINTEND(misc-no-recursion)

}  // namespace

double Formula::value(const Variables& variables) const {
  return FormulaParser(*this, variables).parse();
}

std::optional<double> number_of(std::string_view text) {
  if (const auto plain = parse_number(trimmed(text))) return plain;
  try {
    return Formula{std::string(text)}.value({});
  } catch (const InputError&) {
    return std::nullopt;
  }
}

uint64_t Formula::whole(const Variables& variables, uint64_t most) const {
  const double result = std::ceil(value(variables));
  if (!(result >= 0 && result <= static_cast<double>(most))) {
    throw InputError("{}: \"{}\" comes to {}; expected 0 to {}", origin, printable(text), result,
                     count_text(most));
  }
  return static_cast<uint64_t>(result);
}

}  // namespace gpubench
