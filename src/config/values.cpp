#include "config/values.hpp"

#include <array>
#include <bit>
#include <cmath>

#include "config/fields.hpp"
#include "model/problem.hpp"
#include "support/numbers.hpp"
#include "support/overloaded.hpp"
#include "support/text.hpp"

namespace gpubench {
namespace {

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
