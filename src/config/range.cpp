#include "config/range.hpp"

#include <cmath>

#include <re2/re2.h>

#include "custom/formula.hpp"
#include "support/numbers.hpp"
#include "support/text.hpp"

namespace gpubench {
namespace {

// Without the noise of steps such as 0.1.
double rounded(double number) {
  return parse_real(fmt::format("{:.15g}", number)).value_or(number);
}

Json number_json(double number) {
  const bool is_whole = as_whole(std::abs(number)).has_value();
  return is_whole ? Json(static_cast<int64_t>(number)) : Json(number);
}

}  // namespace

std::optional<std::vector<Json>> read_range(const Node& node) {
  static const RE2 form(R"((?i)(.+?)\.\.(.+?)(?:step\s*([*x]?)(.+))?)");
  std::string first_text;
  std::string last_text;
  std::string times;
  std::string step_text;
  if (!node.json().is_string() || !RE2::FullMatch(node.json().get_ref<const std::string&>(), form,
                                                  &first_text, &last_text, &times, &step_text)) {
    return std::nullopt;
  }
  const double first = number_of(first_text).value_or(NAN);
  const double last = number_of(last_text).value_or(NAN);
  const double step = step_text.empty() ? 2 : number_of(step_text).value_or(NAN);
  const bool multiplies = step_text.empty() || !times.empty();
  if (!std::isfinite(first + last + step) || first > last || step <= (multiplies ? 1 : 0))
    node.expected(R"(a rising range, such as "2^10..2^24", "0..100 step 25" or "1..4096 step *4")");
  if (multiplies && first <= 0)
    node.fail(R"(a range that doubles must start above 0; give it a step, as in "0..100 step 25")");

  std::vector<Json> numbers;
  for (;;) {
    const auto index = static_cast<double>(numbers.size());
    const double number =
        rounded(multiplies ? first * std::pow(step, index) : first + step * index);
    if (number > rounded(last)) return numbers;
    if (numbers.size() == kMostCases)
      node.fail(fmt::format("has more than {} values", count_text(kMostCases)));
    numbers.push_back(number_json(number));
  }
}

}  // namespace gpubench
