#include "custom/custom_variant.hpp"

#include <algorithm>

#include "custom/custom_planner.hpp"
#include "custom/custom_spec.hpp"
#include "custom/scope.hpp"
#include "plan/options.hpp"

namespace gpubench {
namespace {

// The names that a problem offers do not depend on its settings, so any problem will do.
Variables known_names(const CustomPasses& custom, const Primitive& primitive) {
  Variables known =
      primitive.custom
          ? formula_names(*primitive.custom)
          : variables_of(
                primitive.make_problem(primitive.awkward_inputs({}).front(), {})->shape().contract);
  for (const std::string& option : custom.options)
    known[group_of(option) == "defines" ? std::string(short_name(option)) : option] = 1;
  return known;
}

void check_formulas(const ShaderPass& pass, Variables known) {
  known = with_macros(std::move(known), pass.defines);
  for (const auto& groups : pass.groups) {
    if (groups) std::ignore = groups->value(known);
  }
  known["groups"] = 1;
  for (const Formula& formula : pass.push) {
    if (!is_run_number(formula)) std::ignore = formula.value(known);
  }
  for (const auto& [key, formulas] : pass.uniforms) {
    for (const Formula& formula : formulas) {
      // A lone word may name a buffer, which only a plan knows.
      if (formula.text.find_first_of(" +-*/^(") != std::string::npos)
        std::ignore = formula.value(known);
    }
  }
}

void check_formulas(const OperationPass& pass, const Variables& known) {
  for (const auto& [key, size] : pass.sizes) std::ignore = size.value(known);
}

void check_formulas(const CustomPasses& custom, const Primitive& primitive) {
  const Variables known = known_names(custom, primitive);
  for (const auto& [name, bytes] : custom.scratch) std::ignore = bytes.value(known);
  for (const auto& limit : custom.limits) {
    if (limit) std::ignore = limit->value(known);
  }
  for (const CustomPass& pass : custom.passes)
    std::visit([&](const auto& work) { check_formulas(work, known); }, pass.work);
}

}  // namespace

Variant custom_variant(std::string name, CustomPasses passes, const Primitive& primitive) {
  check_formulas(passes, primitive);
  // The variant's options point into these, which its function keeps alive.
  const auto custom = std::make_shared<const CustomPasses>(std::move(passes));
  const auto parameters = std::make_shared<std::vector<Parameter>>();
  for (const std::string& option : custom->options)
    parameters->push_back({option, "", NumberOrName{true}});
  Variant variant{
      .name = std::move(name),
      .plan = [custom, parameters](const ProblemShape& shape,
                                   Planner& planner) { plan_custom(*custom, shape, planner); },
      .custom = custom};
  for (const Parameter& parameter : *parameters) variant.options.push_back(&parameter);
  if (std::ranges::count(primitive.parameters, &kSubgroupSize) == 0)
    variant.options.push_back(&kSubgroupSize);
  variant.options.push_back(&kWithholdEvery);
  return variant;
}

}  // namespace gpubench
