#include "config/members.hpp"

#include <re2/re2.h>

#include "config/values.hpp"

namespace gpubench {

Members members_of(const std::optional<Node>& object, const char* pattern,
                   std::string_view expected) {
  constexpr size_t kLongestKey = 200;
  Members members;
  if (!object) return members;
  if (!object->json().is_object()) object->expected("an object");
  const RE2 regex(pattern);
  for (const auto& [key, value] : object->json().items()) {
    const Node& node = members.emplace_back(key, object->child(value, key)).second;
    if (key.size() > kLongestKey || !RE2::FullMatch(key, regex))
      node.fail(fmt::format("this key must be {}", expected));
  }
  return members;
}

Members named_members(const std::optional<Node>& object) {
  return members_of(object, R"([A-Za-z_]\w{0,63})", "a name of letters, digits and _");
}

std::vector<Node> at_most(const std::optional<Node>& list, size_t most) {
  if (!list) return {};
  std::vector<Node> nodes = list->one_or_many();
  if (nodes.size() > most) list->fail(fmt::format("has more than {} entries", most));
  return nodes;
}

Formula read_formula(const Node& node) {
  const Json& json = node.json();
  if (json.is_boolean()) return {json.get<bool>() ? "1" : "0", node.place()};
  if (json.is_number()) return {json_text(json), node.place()};
  return {read_string(node, R"-(a number or a formula, such as "ceil(size / 256)")-"),
          node.place()};
}

// NOLINTNEXTLINE(misc-no-recursion): the parser limits how deep lists nest
std::vector<Formula> read_formulas(const Node& node) {
  if (!node.json().is_array()) return {read_formula(node)};
  std::vector<Formula> formulas;
  for (const Node& element : node.one_or_many())
    std::ranges::move(read_formulas(element), std::back_inserter(formulas));
  return formulas;
}

Json formulas_json(const std::vector<Formula>& formulas) {
  Json list = Json::array();
  for (const Formula& formula : formulas) list.push_back(formula.text);
  return list.size() == 1 ? list.front() : list;
}

BufferName read_buffer_name(const Node& node) {
  return {read_string(node, "a buffer's name"), node.place()};
}

std::filesystem::path read_existing_path(const Node& node) {
  std::filesystem::path path = read_path(node);
  if (std::error_code ignored; !std::filesystem::is_regular_file(path, ignored))
    node.fail(fmt::format("there is no file {}", path.string()));
  return path;
}

}  // namespace gpubench
