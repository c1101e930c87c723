#include "config/sweep.hpp"

#include <algorithm>

#include "config/values.hpp"
#include "support/text.hpp"

namespace gpubench {
namespace {

bool is_in_layout(const Parameter* parameter) { return parameter->name.starts_with("layout."); }

}  // namespace

Sweep::Axes Sweep::take_axes(Fields& fields, const Parameters& parameters) {
  Axes axes;
  for (const Parameter* parameter : parameters) {
    if (const auto node = fields.take(short_name(parameter->name))) {
      axes.emplace(parameter->name, Axis{*node, read_sweep(*node, parameter->domain)});
    }
  }
  return axes;
}

Sweep::Sweep(Fields& fields, const Parameters& parameters) {
  Parameters in_layout;
  Parameters plain;
  for (const Parameter* parameter : parameters) {
    (is_in_layout(parameter) ? in_layout : plain).push_back(parameter);
  }
  axes_ = take_axes(fields, plain);
  if (in_layout.empty()) return;

  // A dotted key, as --set writes it, changes one value of whatever layout there is.
  for (const Parameter* parameter : in_layout) {
    if (const auto node = fields.take_quietly(parameter->name)) {
      axes_.emplace(parameter->name, Axis{*node, read_sweep(*node, parameter->domain)});
    }
  }
  layout_origin_ = fields.take("layout");
  if (!layout_origin_) return;
  for (const Node& layout : layout_origin_->one_or_many()) {
    Fields members(layout);
    layouts_.push_back(take_axes(members, in_layout));
    members.finish();
  }
}

void Sweep::override_with(const Sweep& later) {
  for (const auto& [name, axis] : later.axes_) axes_.insert_or_assign(name, axis);
  if (later.layout_origin_) {
    layouts_ = later.layouts_;
    layout_origin_ = later.layout_origin_;
  }
}

std::vector<Settings> Sweep::combinations(size_t most, const Node& blamed) const {
  std::vector<Settings> all;
  for (const Axes& layout : layouts_.empty() ? std::vector<Axes>(1) : layouts_) {
    Axes axes = axes_;
    axes.insert(layout.begin(), layout.end());
    size_t count = 1;
    for (const auto& [name, axis] : axes) count = std::min(count * axis.values.size(), most + 1);
    if (all.size() + count > most) {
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
  if (layouts_.size() == 1 && layouts_.front().contains(name))
    return layouts_.front().at(name).origin;
  if (!layout_origin_ || !name.starts_with("layout.")) return std::nullopt;
  return layout_origin_->child(layout_origin_->json(), short_name(name));
}

}  // namespace gpubench
