#include "config/sweep.hpp"

#include <algorithm>

#include "config/values.hpp"
#include "support/text.hpp"

namespace gpubench {
namespace {

// GLSL tells N from n. A key in another letter case means a macro only if it can mean no other.
bool needs_exact_case(const Parameter& parameter, const Parameters& group) {
  return group_of(parameter.name) == "defines" &&
         std::ranges::count_if(group, [&](const Parameter* other) {
           return same_name(other->name, parameter.name);
         }) > 1;
}

}  // namespace

Sweep::Axes Sweep::take_axes(Fields& fields, const Parameters& parameters) {
  Axes axes;
  for (const Parameter* parameter : parameters) {
    const std::string_view key = short_name(parameter->name);
    if (const auto node = needs_exact_case(*parameter, parameters) ? fields.take_exactly(key)
                                                                   : fields.take(key)) {
      axes.emplace(parameter->name, Axis{*node, read_sweep(*node, parameter->domain)});
    }
  }
  return axes;
}

Sweep::Sweep(Fields& fields, const Parameters& parameters) {
  std::map<std::string_view, Parameters> by_group;
  for (const Parameter* parameter : parameters)
    by_group[group_of(parameter->name)].push_back(parameter);
  axes_ = take_axes(fields, by_group[""]);
  for (const auto& [name, members] : by_group) {
    if (!name.empty()) take_group(fields, name, members);
  }
}

void Sweep::take_group(Fields& fields, std::string_view name, const Parameters& members) {
  // A dotted key, as --set writes it, changes one value of whatever the group holds.
  for (const Parameter* parameter : members) {
    const std::string_view key = parameter->name;
    if (const auto node = needs_exact_case(*parameter, members) ? fields.take_exactly(key)
                                                                : fields.take_quietly(key)) {
      axes_.emplace(parameter->name, Axis{*node, read_sweep(*node, parameter->domain)});
    }
  }
  const auto origin = fields.take(name);
  if (!origin) return;
  Group& group = groups_.emplace(name, Group{*origin}).first->second;
  for (const Node& alternative : origin->one_or_many()) {
    Fields own(alternative);
    group.alternatives.push_back(take_axes(own, members));
    own.finish();
  }
}

void Sweep::override_with(const Sweep& later) {
  for (const auto& [name, axis] : later.axes_) axes_.insert_or_assign(name, axis);
  for (const auto& [name, group] : later.groups_) groups_.insert_or_assign(name, group);
}

std::vector<Settings> Sweep::combinations(size_t most, const Node& blamed) const {
  size_t choices = 1;
  for (const auto& [name, group] : groups_)
    choices = std::min(choices * group.alternatives.size(), most + 1);
  std::vector<Settings> all;
  for (size_t choice = 0; choice < choices; ++choice) {
    Axes axes = axes_;
    size_t rest = choice;
    for (const auto& [name, group] : groups_) {
      const Axes& chosen = group.alternatives[rest % group.alternatives.size()];
      axes.insert(chosen.begin(), chosen.end());
      rest /= group.alternatives.size();
    }
    size_t count = 1;
    for (const auto& [name, axis] : axes) count = std::min(count * axis.values.size(), most + 1);
    if (std::max(choices, all.size() + count) > most) {
      blamed.fail(fmt::format("the sweeps make more than {} cases", count_text(kMostCases)));
    }
    for (size_t index = 0; index < count; ++index) {
      Settings& settings = all.emplace_back();
      size_t stride = count;
      for (const auto& [name, axis] : axes) {
        stride /= axis.values.size();
        settings.put(name, axis.values[index / stride % axis.values.size()]);
      }
    }
  }
  return all;
}

std::optional<Node> Sweep::origin(std::string_view name) const {
  if (const auto axis = axes_.find(name); axis != axes_.end()) return axis->second.origin;
  const auto group = groups_.find(group_of(name));
  if (group == groups_.end()) return std::nullopt;
  const auto& [origin, alternatives] = group->second;
  if (alternatives.size() == 1 && alternatives.front().contains(name)) {
    return alternatives.front().at(name).origin;
  }
  return origin.child(origin.json(), short_name(name));
}

}  // namespace gpubench
