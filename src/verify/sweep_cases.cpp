#include "verify/sweep_cases.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <set>

#include "base/fingerprint.hpp"
#include "base/overloaded.hpp"
#include "custom/custom_variant.hpp"
#include "support/random.hpp"
#include "verify/covering.hpp"

namespace gpubench {
namespace {

// Other than with its defaults, a variant meets one input in so many with each row of options.
constexpr size_t kInputStride = 5;
// With its defaults it meets every input, or one in so many where only a share is swept.
constexpr size_t kInputStrideInAShare = 3;

// From past 2^16 to past 2^24. None is a multiple of a likely tile.
constexpr std::array<uint64_t, 4> kLargeSizes{200'003, 1'100'009, 4'300'013, 17'500'001};

std::vector<Value> values_to_try(const Parameter& parameter) {
  if (!parameter.samples.empty()) return parameter.samples;
  std::vector<Value> values;
  std::visit(Overloaded{[&](Flag) { values = {false, true}; },
                        [&](const Choice& choice) {
                          for (const auto name : choice.names)
                            values.emplace_back(std::string(name));
                        },
                        [](const auto&) {}},
             parameter.domain);
  if (parameter.fallback) std::erase(values, *parameter.fallback);
  return values;
}

class VariantSweep {
 public:
  VariantSweep(const SweptVariant& swept, const DeviceInfo& device,
               const CodeFingerprint& fingerprint)
      : swept_(swept),
        primitive_(*swept.primitive),
        device_(device),
        fingerprint_(fingerprint),
        smallest_(primitive_.awkward_inputs({}).front()) {}

  void add_to(Config& config, SweepDepth depth) {
    const RowTest works = [&](const Settings& row) { return plan_for(row).has_value(); };
    const auto rows = (depth.full ? all_rows : pairwise_rows)(swept_.fixed, factors(), works);
    const Random random =
        Random(depth.seed).fork(hash_of(swept_.variant->name)).fork(hash_of(primitive_.name));
    for (size_t row = 0; row < rows.size(); ++row) {
      if (row > 0 && random.unit(row) > depth.share) continue;
      const std::vector<Settings> inputs = inputs_for(rows[row]);
      size_t stride = depth.full || row == 0 ? 1 : kInputStride;
      if (row == 0 && depth.share < 1) stride = kInputStrideInAShare;
      for (size_t input = (row + depth.seed) % stride; input < inputs.size(); input += stride) {
        add_case(config, rows[row].with(inputs[input]));
      }
      add_large_cases(config, rows[row], row == 0);
      // The matrix shows that the kernel takes only some sizes.
      if (row == 0 && swept_.variant->custom) add_case(config, rows[row].with(smallest_));
    }
    for (const auto& [reason, row] : refused_) add_case(config, row.with(smallest_));
  }

 private:
  [[nodiscard]] std::vector<Factor> factors() {
    std::vector<Factor> factors;
    // A user's kernel need only solve the problem that its config states.
    const Parameters problem = swept_.variant->custom ? Parameters() : primitive_.parameters;
    for (const Parameters& parameters : {problem, swept_.variant->options}) {
      for (const Parameter* parameter : parameters) {
        if (parameter->role != ParameterRole::kKind || swept_.fixed.has(*parameter)) continue;
        std::vector<Value> values = values_to_try(*parameter);
        if (swept_.variant->custom) {
          std::erase_if(values, [&](const Value& value) {
            return leaves_code_alone(parameter->name, value);
          });
        }
        if (!values.empty()) factors.push_back({parameter->name, std::move(values)});
      }
    }
    // Covering the largest factors first takes the fewest rows.
    std::ranges::stable_sort(factors, {},
                             [](const Factor& factor) { return factor.values.size(); });
    return factors;
  }

  // Nothing if the row has no meaning, or if the device cannot run it.
  std::optional<Plan> plan_for(const Settings& row) {
    const Settings settings = row.with(smallest_);
    if (skip_reason_of(*swept_.variant, settings) || !is_valid(settings)) return std::nullopt;
    try {
      return plan_any_size(*swept_.variant, primitive_.make_problem(settings, device_)->shape(),
                           device_, settings);
    } catch (const Unsupported& reason) {
      refused_.emplace(reason.what(), row);
      return std::nullopt;
    }
  }

  void add_large_cases(Config& config, const Settings& row, bool has_defaults) {
    const auto add = [&](uint64_t size, Origin origin) {
      for (const Settings& input : within_limits(primitive_.large_inputs(size), row)) {
        if (is_valid(row.with(input))) add_case(config, row.with(input), origin);
      }
    };
    // A built-in variant states all its edges, so it needs only the size that tests its indices.
    if (!swept_.variant->custom) {
      if (has_defaults && !device_.is_software()) add(kLargeSizes.back(), Origin::kSweepIfQuick);
      return;
    }
    add(kLargeSizes.front(), Origin::kSweep);
    if (!has_defaults) return;
    for (const uint64_t depth : plan_for(row).value_or(Plan{}).depths) {
      if (depth > kLargeSizes.front() && depth < kLargeSizes.back()) add(depth + 1, Origin::kSweep);
    }
    for (const uint64_t size : std::span(kLargeSizes).subspan(1)) add(size, Origin::kSweepIfQuick);
  }

  // Most of the users' kernels have no look-back to withhold from, or one size of subgroup.
  bool leaves_code_alone(std::string_view option, const Value& value) {
    const auto usual = plan_for(swept_.fixed);
    const auto other = plan_for(Settings(swept_.fixed).put(option, value));
    try {
      return usual && other && fingerprint_(*usual) == fingerprint_(*other);
    } catch (const Unsupported&) {
      return false;
    }
  }

  [[nodiscard]] bool is_valid(const Settings& settings) const {
    try {
      primitive_.validate(settings);
      return true;
    } catch (const BadSetting&) {
      return false;
    }
  }

  std::vector<Settings> inputs_for(const Settings& row) {
    // Far boundaries are reached by the rows with small groups or a lowered limit.
    const uint64_t farthest = device_.is_software() ? 300'000 : 1'100'000;
    std::vector<uint64_t> edges = plan_for(row).value_or(Plan{}).edges;
    std::erase_if(edges, [&](uint64_t edge) { return edge > farthest; });
    if (const uint64_t largest = plan_for(row).value_or(Plan{}).limits.largest; largest <= farthest)
      edges.push_back(largest);
    return within_limits(primitive_.awkward_inputs(edges), row);
  }

  // Each size becomes the next that a user's kernel can take, if there is one.
  std::vector<Settings> within_limits(std::vector<Settings> inputs, const Settings& row) {
    if (!swept_.variant->custom) return inputs;
    const uint64_t multiple = plan_for(row).value_or(Plan{}).limits.multiple;
    for (Settings& input : inputs) {
      if (const auto size = input.values().find("size"); size != input.values().end())
        input.put("size", round_up(std::get<uint64_t>(size->second), multiple));
    }
    return inputs;
  }

  void add_case(Config& config, const Settings& settings, Origin origin = Origin::kSweep) const {
    config.workloads.push_back({.name = swept_.name,
                                .primitive = swept_.primitive,
                                .given = settings.only(primitive_.parameters),
                                .cases = {{swept_.variant, settings.only(swept_.variant->options)}},
                                .origin = origin});
  }

  const SweptVariant& swept_;
  const Primitive& primitive_;
  const DeviceInfo& device_;
  const CodeFingerprint& fingerprint_;
  Settings smallest_;
  std::map<std::string, Settings> refused_;
};

}  // namespace

std::vector<SweptVariant> variants_to_sweep(const Catalogue& catalogue) {
  std::vector<SweptVariant> variants;
  for (const Primitive& primitive : catalogue) {
    for (const Variant& variant : primitive.variants) {
      variants.push_back({std::string(primitive.name), unowned(primitive), unowned(variant)});
    }
  }
  return variants;
}

std::vector<SweptVariant> variants_to_sweep(const Config& config) {
  std::vector<SweptVariant> variants;
  std::map<std::string, std::vector<const Variant*>> seen;
  for (const Workload& workload : config.workloads) {
    // Only the user knows which other sizes their own problem may have.
    if (workload.primitive->custom) continue;
    for (const CaseSpec& spec : workload.cases) {
      const Settings fixed = without_input(workload.given, *workload.primitive).with(spec.options);
      // Two workloads may give one name to different kernels.
      auto& namesakes =
          seen[fmt::format("{}/{}/{}", workload.primitive->name, spec.variant->name, fixed.text())];
      const auto is_same = [&](const Variant* other) {
        return !other->custom || *other->custom == *spec.variant->custom;
      };
      if (std::ranges::any_of(namesakes, is_same)) continue;
      namesakes.push_back(spec.variant.get());
      std::string name(workload.primitive->name);
      if (namesakes.size() > 1) name += fmt::format("-{}", namesakes.size());
      variants.push_back({name, workload.primitive, spec.variant, fixed});
    }
  }
  return variants;
}

Config sweep_cases(Config config, const std::vector<SweptVariant>& variants,
                   const DeviceInfo& device, const CodeFingerprint& fingerprint, SweepDepth depth) {
  for (const SweptVariant& swept : variants)
    VariantSweep(swept, device, fingerprint).add_to(config, depth);
  std::set<std::string> ids;
  config.keep_cases([&](const std::string& id) { return ids.insert(id).second; });
  return config;
}

}  // namespace gpubench
