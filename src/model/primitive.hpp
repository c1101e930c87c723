// The declarations from which every command learns of primitives and their variants.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "model/problem.hpp"
#include "plan/device_info.hpp"
#include "plan/planner.hpp"
#include "plan/settings.hpp"

namespace gpubench {

// Why something has no meaning for these settings on any device, or nothing.
using SkipReason = std::optional<std::string>;

struct CustomPasses;
struct CustomSpec;

struct Variant {
  std::string name;
  std::string_view help;
  bool tuned = false;  // the library's, as against a classic technique
  Parameters options;
  std::function<SkipReason(const Settings&)> skip_reason;
  std::function<void(const ProblemShape&, Planner&)> plan;
  std::shared_ptr<const CustomPasses> custom;  // set for a user's own
};

struct Primitive {
  std::string_view name;
  std::string_view help;
  Parameters parameters;
  // Throws BadSetting, and touches no device.
  std::function<void(const Settings&)> validate;
  std::function<std::unique_ptr<Problem>(const Settings&, const DeviceInfo&)> make_problem;
  // For `verify`: inputs on both sides of each edge, and others that tend to break kernels.
  // Called with no edges, it starts with the smallest input that is not empty.
  std::function<std::vector<Settings>(std::span<const uint64_t> edges)> awkward_inputs;
  // For `verify`: inputs in which each count, length and index in turn reaches about `size`.
  std::function<std::vector<Settings>(uint64_t size)> large_inputs;
  std::vector<Variant> variants;
  std::shared_ptr<const CustomSpec> custom;  // set for a problem that a config describes
};

using Catalogue = std::vector<Primitive>;

inline constexpr std::string_view kCustomPrimitive = "custom";

// For a problem that is cheap to construct from its settings alone.
template <class Concrete>
void validate_as(const Settings& settings) {
  [[maybe_unused]] const Concrete problem(settings);
}

template <class Concrete>
std::unique_ptr<Problem> make_as(const Settings& settings, const DeviceInfo& /*device*/) {
  return std::make_unique<Concrete>(settings);
}

// The settings but for those that say only how large the input is or where it comes from.
Settings without_input(const Settings& settings, const Primitive& primitive);

// The variant that times the library's own plan.
Variant tuned_variant(Operation operation, std::string name, std::string_view help);

SkipReason skip_reason_of(const Variant& variant, const Settings& settings);

// Throws Unsupported with the reason where the variant cannot run.
Plan make_plan(const Variant& variant, const Problem& problem, const DeviceInfo& device,
               const Settings& settings);
// The same, even for a size outside the plan's limits.
Plan plan_any_size(const Variant& variant, const ProblemShape& shape, const DeviceInfo& device,
                   const Settings& settings);

}  // namespace gpubench
