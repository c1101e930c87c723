#include "config/overrides.hpp"

#include <algorithm>
#include <bit>

#include <re2/re2.h>

#include "plan/settings.hpp"
#include "support/text.hpp"

namespace gpubench {
namespace {

using Words = std::span<const std::string_view>;

bool has_digits(std::string_view word, size_t least) {
  return word.size() >= least && word.size() <= 3 &&
         word.find_first_not_of("0123456789") == std::string_view::npos;
}

// Whether words that could be one number's groups of digits are plainly a sweep instead: round
// numbers, as in 256,512 or 100,200, or a rising stretch of a longer list, as in 31,32,127,128.
bool is_plainly_a_sweep(Words groups, bool is_whole_list) {
  std::vector<uint64_t> numbers;
  uint64_t joined = 0;
  for (const std::string_view group : groups)
    joined = 1000 * joined + numbers.emplace_back(std::stoul(std::string(group)));
  const auto all_multiples_of = [&](uint64_t step) {
    return std::ranges::all_of(numbers, [&](uint64_t number) { return number % step == 0; });
  };
  if (std::has_single_bit(joined)) return false;
  if (std::ranges::all_of(numbers, std::has_single_bit<uint64_t>)) return true;
  if (joined % 1024 == 0) return false;  // as 10,240 is
  return all_multiples_of(10) || all_multiples_of(32) ||
         (!is_whole_list && std::ranges::is_sorted(numbers));
}

bool may_group_thousands(std::string_view key, Words words) {
  const auto is_group = [](std::string_view word) { return has_digits(word, 3); };
  const auto is_padded = [&](std::string_view word) { return is_group(word) && word[0] == '0'; };
  if (std::ranges::any_of(words, is_padded)) return true;
  // A pattern of counts is a list, and never one number.
  if (same_name(short_name(key), "counts")) return false;
  for (auto first = words.begin(); first != words.end();) {
    auto end = first + 1;
    if (has_digits(*first, 1) && *first != "0") end = std::find_if_not(end, words.end(), is_group);
    const Words groups(first, end);
    if (groups.size() > 1 && !is_plainly_a_sweep(groups, groups.size() == words.size()))
      return true;
    first = end;
  }
  return false;
}

}  // namespace

Json parse_overrides(std::span<const std::string> overrides) {
  Json members = Json::object();
  for (const std::string_view text : overrides) {
    const size_t equals = text.find('=');
    if (equals == std::string::npos)
      throw InputError("--set: found \"{}\"; expected KEY=VALUE", text);
    const std::string key(trimmed(text.substr(0, equals)));
    const std::string_view value = trimmed(text.substr(equals + 1));
    static const RE2 bare_formulas(R"(\[[^"\[{]*(\^|\*|\.\.)[^"\[{]*\])");
    if (RE2::FullMatch(std::string(value), bare_formulas)) {
      members[key] = split(value.substr(1, value.size() - 2), ',');
    } else if (value.starts_with('[') || value.starts_with('{') || value.starts_with('"')) {
      members[key] = parse_json(value, fmt::format("--set {}", text));
    } else if (const auto words = split(value, ',');
               words.size() == 1 ||
               (value.ends_with(')') && words.front().find('(') != std::string_view::npos)) {
      members[key] = value;
    } else if (may_group_thousands(key, words)) {
      throw InputError(
          "--set {}: this could be one number or a list; write the number without commas, or the "
          "list in brackets: '{}=[{}]'",
          text, key, value);
    } else {
      members[key] = words;
    }
  }
  return members;
}

}  // namespace gpubench
