#include "model/primitive.hpp"

namespace gpubench {

bool describes_input(std::string_view name) {
  return name == "size" || name == "capacity" || name == "repeats" || group_of(name) == "layout" ||
         group_of(name) == "values";
}

Settings without_input(const Settings& settings) {
  Settings rest;
  for (const auto& [name, value] : settings.values()) {
    if (!describes_input(name)) rest.put(name, value);
  }
  return rest;
}

Objection objection_to(const Variant& variant, const Settings& settings) {
  return variant.objection ? variant.objection(settings) : std::nullopt;
}

Plan make_plan(const Variant& variant, const Problem& problem, const DeviceInfo& device,
               const Settings& settings) {
  if (const auto objection = objection_to(variant, settings)) throw Unsupported("{}", *objection);
  Planner planner(device, settings, problem.shape().ports.size());
  variant.plan(problem, planner);
  return std::move(planner).finish();
}

}  // namespace gpubench
