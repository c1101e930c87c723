#include "model/primitive.hpp"

#include "base/amounts.hpp"
#include "ops/operation.hpp"

namespace gpubench {

Settings without_input(const Settings& settings, const Primitive& primitive) {
  Parameters kinds = primitive.parameters;
  std::erase_if(kinds, [](const Parameter* each) { return each->role != ParameterRole::kKind; });
  return settings.only(kinds);
}

Variant tuned_variant(Operation operation, std::string name, std::string_view help) {
  return {.name = std::move(name),
          .help = help,
          .tuned = true,
          .options = options_of(operation),
          .plan = [](const ProblemShape& shape, Planner& planner) {
            plan_operation(shape.operation, planner);
          }};
}

SkipReason skip_reason_of(const Variant& variant, const Settings& settings) {
  return variant.skip_reason ? variant.skip_reason(settings) : std::nullopt;
}

Plan plan_any_size(const Variant& variant, const ProblemShape& shape, const DeviceInfo& device,
                   const Settings& settings) {
  if (const auto skip_reason = skip_reason_of(variant, settings))
    throw Unsupported("{}", *skip_reason);
  Planner planner(device, settings, shape.ports.size());
  variant.plan(shape, planner);
  return std::move(planner).finish();
}

Plan make_plan(const Variant& variant, const Problem& problem, const DeviceInfo& device,
               const Settings& settings) {
  const ProblemShape shape = problem.shape();
  Plan plan = plan_any_size(variant, shape, device, settings);
  const SizeLimits& limits = plan.limits;
  if (shape.contract.size % limits.multiple != 0)
    throw Unsupported("it handles only multiples of {}", count_text(limits.multiple));
  if (shape.contract.size > limits.largest)
    throw Unsupported("it handles only sizes up to {}", count_text(limits.largest));
  return plan;
}

}  // namespace gpubench
