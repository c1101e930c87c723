#include "config/values.hpp"

#include <array>
#include <bit>
#include <charconv>
#include <cmath>
#include <regex>

#include "config/fields.hpp"
#include "model/problem.hpp"
#include "support/overloaded.hpp"
#include "support/text.hpp"

namespace gpubench {
namespace {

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

std::optional<double> real_of(const Json& json) {
  if (json.is_number()) return json.get<double>();
  return json.is_string() ? parse_real(trimmed(json.get_ref<const std::string&>())) : std::nullopt;
}

std::optional<uint64_t> whole_of(const Json& json) {
  return json.is_string() ? parse_whole(json.get_ref<const std::string&>())
                          : as_whole(real_of(json));
}

bool admits(const Whole& range, std::optional<uint64_t> number) {
  return number && *number >= range.least && *number <= range.most &&
         *number % range.multiple_of == 0 && (!range.power_of_two || std::has_single_bit(*number));
}

uint64_t read_whole(const Node& node, const Whole& range) {
  const auto number = whole_of(node.json());
  if (!number || !admits(range, number)) node.expected(domain_text(range));
  return *number;
}

CountList read_counts(const Node& node) {
  if (!node.json().is_array()) node.expected(domain_text(Counts{}));
  std::vector<uint32_t> counts;
  counts.reserve(node.json().size());
  for (const Json& element : node.json()) {
    const Whole range{.most = kMostElements};
    const auto count = whole_of(element);
    if (!count || !admits(range, count)) node.element(counts.size()).expected(domain_text(range));
    counts.push_back(static_cast<uint32_t>(*count));
  }
  return CountList(std::move(counts));
}

}  // namespace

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

Value read_value(const Node& node, const Domain& domain) {
  constexpr std::array<std::string_view, 2> kFlagNames{"false", "true"};
  return std::visit(Overloaded{[&](Flag) -> Value { return read_name(node, kFlagNames) == 1; },
                               [&](const Whole& range) -> Value { return read_whole(node, range); },
                               [&](Real range) -> Value {
                                 const double number = real_of(node.json()).value_or(NAN);
                                 if (!(number >= range.least && number <= range.most)) {
                                   node.expected(domain_text(domain));
                                 }
                                 return number;
                               },
                               [&](const Choice& choice) -> Value {
                                 return std::string(choice.names[read_name(node, choice.names)]);
                               },
                               [&](Counts) -> Value { return read_counts(node); }},
                    domain);
}

std::vector<Value> read_sweep(const Node& node, const Domain& domain) {
  const Json& json = node.json();
  const bool is_one_list = std::holds_alternative<Counts>(domain) &&
                           !(json.is_array() && !json.empty() && json.front().is_array());
  if (is_one_list) return {read_value(node, domain)};
  std::vector<Value> values;
  for (const Node& element : node.one_or_many()) values.push_back(read_value(element, domain));
  return values;
}

Json value_json(const Value& value) {
  return std::visit(Overloaded{[](const CountList& list) { return Json(list.counts()); },
                               [](const auto& plain) { return Json(plain); }},
                    value);
}

Json settings_json(const Settings& settings) {
  Json json = Json::object();
  for (const auto& [name, value] : settings.values()) {
    const size_t dot = name.find('.');
    Json& parent = dot == std::string::npos ? json : json[name.substr(0, dot)];
    parent[std::string(short_name(name))] = value_json(value);
  }
  return json;
}

}  // namespace gpubench
