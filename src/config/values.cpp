#include "config/values.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cctype>
#include <cmath>

#include "base/overloaded.hpp"
#include "config/fields.hpp"
#include "config/range.hpp"
#include "custom/formula.hpp"
#include "model/problem.hpp"
#include "support/numbers.hpp"
#include "support/private_paths.hpp"
#include "support/text.hpp"

namespace gpubench {
namespace {

std::optional<double> real_of(const Json& json) {
  if (json.is_number()) return json.get<double>();
  return json.is_string() ? number_of(json.get_ref<const std::string&>()) : std::nullopt;
}

std::optional<uint64_t> whole_of(const Json& json) {
  if (!json.is_string()) return as_whole(real_of(json));
  const std::string_view text = trimmed(json.get_ref<const std::string&>());
  // "16.000" is sixteen thousand in much of the world.
  return text.ends_with(".000") ? std::nullopt : as_whole(number_of(text));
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

std::string read_interval(const Node& node) {
  const Json& json = node.json();
  const auto text_of = [](const Json& each) {
    return each.is_string() ? each.get<std::string>() : json_text(each);
  };
  const auto interval = parse_interval(json.is_array() && json.size() == 2
                                           ? text_of(json[0]) + ".." + text_of(json[1])
                                           : text_of(json));
  if (!interval) node.expected(domain_text(Interval{}));
  return fmt::format("{}..{}", interval->first, interval->second);
}

Value read_number_or_name(const Node& node, NumberOrName kind) {
  constexpr size_t kLongest = 200;
  const Json& json = node.json();
  std::string text = json.is_string() ? json.get<std::string>() : json_text(json);
  // In a shader 1.0 and 1e6 are floats, and must stay so.
  const auto number = json.is_string() ? parse_whole(text) : whole_of(json);
  if (number && !parse_real(text)) return *number;
  if (number && text == std::to_string(*number)) return *number;
  const auto fits = [&](uint8_t letter) {
    if (!kind.is_macro) return letter >= ' ';
    return std::isalnum(letter) != 0 || letter == '_' || letter == '.' || letter == '-' ||
           letter == '+';
  };
  // The compiler works out a macro such as 1+2 by itself.
  const bool is_plain = std::ranges::all_of(text, fits);
  if (const auto value = kind.is_macro && !is_plain ? number_of(text) : std::nullopt) {
    if (const auto whole = as_whole(value)) return *whole;
    return fmt::to_string(*value);
  }
  if (json.is_structured() || json.is_null() || text.empty() || text.size() > kLongest ||
      !is_plain) {
    node.expected(domain_text(kind));
  }
  return text;
}

bool takes_ranges(const Domain& domain) {
  const auto* named = std::get_if<NumberOrName>(&domain);
  return std::holds_alternative<Whole>(domain) || std::holds_alternative<Real>(domain) ||
         (named != nullptr && named->is_macro);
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
                               [&](Counts) -> Value { return read_counts(node); },
                               [&](File) -> Value {
                                 const std::filesystem::path path = read_path(node);
                                 return FilePath{path, printable(path.filename().string())};
                               },
                               [&](Interval) -> Value { return read_interval(node); },
                               [&](NumberOrName kind) { return read_number_or_name(node, kind); }},
                    domain);
}

std::vector<Value> read_sweep(const Node& node, const Domain& domain) {
  const Json& json = node.json();
  const bool is_one_list =
      (std::holds_alternative<Counts>(domain) || std::holds_alternative<Interval>(domain)) &&
      !(json.is_array() && !json.empty() && json.front().is_array());
  if (is_one_list) return {read_value(node, domain)};
  std::vector<Value> values;
  for (const Node& element : node.one_or_many()) {
    const auto range = takes_ranges(domain) ? read_range(element) : std::nullopt;
    if (!range) {
      values.push_back(read_value(element, domain));
      continue;
    }
    for (const Json& number : *range)
      values.push_back(read_value(Node(number, element.place()), domain));
    if (values.size() > kMostCases)
      node.fail(fmt::format("has more than {} values", count_text(kMostCases)));
  }
  return values;
}

std::filesystem::path read_path(const Node& node) {
  const std::string text = read_string(node, domain_text(File{}));
  if (text.empty() || printable(text) != text) node.expected(domain_text(File{}));
  return resolve_private_path(std::filesystem::path(node.file()).parent_path() / text);
}

std::string path_text(const std::filesystem::path& path, const Home& home) {
  return home ? private_path(path, *home) : path.filename().string();
}

Json value_json(const Value& value, const Home& home) {
  return std::visit(
      Overloaded{[](const CountList& list) { return Json(list.counts()); },
                 [&](const FilePath& file) { return Json(path_text(file.path, home)); },
                 [](const auto& plain) { return Json(plain); }},
      value);
}

Json settings_json(const Settings& settings, const Home& home) {
  Json json = Json::object();
  for (const auto& [name, value] : settings.values()) {
    Json& parent = group_of(name).empty() ? json : json[std::string(group_of(name))];
    parent[std::string(short_name(name))] = value_json(value, home);
  }
  return json;
}

}  // namespace gpubench
