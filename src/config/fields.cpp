#include "config/fields.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "plan/settings.hpp"
#include "support/text.hpp"

namespace gpubench {

Fields::Fields(const Node& object) : object_(object) {
  if (!object.json().is_object()) object.expected("an object");
  for (const auto& [key, value] : object.json().items()) {
    members_.push_back({key, object.child(value, key)});
  }
}

std::optional<Node> Fields::take(std::string_view name) {
  if (std::ranges::count(asked_, name) == 0) asked_.emplace_back(name);
  return take_quietly(name);
}

std::optional<Node> Fields::take_quietly(std::string_view name) {
  if (!group_of(name).empty()) dotted_.emplace(name);
  std::optional<Node> found;
  for (Member& member : members_) {
    if (!same_name(member.key, name)) continue;
    if (found) member.node.fail("this key appears twice");
    member.taken = true;
    found = member.node;
  }
  return found;
}

std::optional<Node> Fields::take_exactly(std::string_view name) {
  const auto member = std::ranges::find_if(members_, [&](const Member& each) {
    return same_name(each.key, name) && short_name(each.key) == short_name(name);
  });
  if (member == members_.end()) return std::nullopt;
  member->taken = true;
  return member->node;
}

Node Fields::require(std::string_view name, std::string_view expected) {
  if (auto node = take(name)) return *node;
  for (const Member& member : members_) {
    if (!member.taken && is_typo_of(member.key, name)) {
      member.node.fail(fmt::format("unknown key (did you mean \"{}\"?)", name));
    }
  }
  object_.child(object_.json(), name).fail(fmt::format("is missing; expected {}", expected));
}

void Fields::finish() const {
  const auto unknown = std::ranges::find(members_, false, &Member::taken);
  if (unknown == members_.end()) return;
  // Dotted keys are many, so they are named only where they are near the mark.
  std::vector<std::string_view> names;
  std::ranges::copy_if(dotted_, std::back_inserter(names), [&](std::string_view name) {
    return same_name(group_of(name), group_of(unknown->key)) ||
           same_name(short_name(name), unknown->key);
  });
  if (names.empty()) names.assign(asked_.begin(), asked_.end());
  unknown->node.fail("unknown key; expected " + expected_names(unknown->key, names));
}

std::string read_string(const Node& node, std::string_view expected) {
  if (!node.json().is_string()) node.expected(expected);
  return node.json().get<std::string>();
}

std::string read_label(const Node& node) {
  constexpr size_t kLongestName = 200;
  const std::string expected = fmt::format("a name of 1 to {} bytes on one line", kLongestName);
  std::string name = read_string(node, expected);
  if (name.empty() || name.size() > kLongestName || printable(name) != name)
    node.expected(expected);
  return name;
}

size_t read_name(const Node& node, std::span<const std::string_view> names) {
  // Some choices are numbers, such as a vector's width.
  const Json& json = node.json();
  const std::string found = json.is_string() ? json.get<std::string>() : json_text(json);
  if (const auto index = find_name(found, names)) return *index;
  node.expected(expected_names(found, names));
}

}  // namespace gpubench
