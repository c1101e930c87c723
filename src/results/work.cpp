#include "results/work.hpp"

#include "plan/options.hpp"

namespace gpubench {

Work::Work(const CaseResult& result, const DeviceIdentity& device, const Catalogue& catalogue) {
  // A case that never ran has no fingerprint, and may lack its sizes.
  if (result.input_fingerprint.empty() && result.status != Status::kOk) return;
  const auto primitive = std::ranges::find(catalogue, result.primitive, &Primitive::name);
  if (primitive != catalogue.end()) {
    // A parameter that is newer than the result had its default then.
    const Settings params = result.params.with_fallbacks(primitive->parameters);
    for (const Parameter* parameter : primitive->parameters) {
      const auto entry = params.values().find(parameter->name);
      if (entry != params.values().end()) values_[parameter->name] = value_text(entry->second);
    }
  }
  // The lanes are part of the problem only where a scan spans one subgroup.
  if (const auto scope = values_.find("scope");
      scope != values_.end() && scope->second == "subgroup") {
    values_.try_emplace(kSubgroupSize.name, std::to_string(device.subgroup_size));
  } else {
    values_.erase(kSubgroupSize.name);
  }
  values_.insert({{"primitive", result.primitive},
                  {"input_fingerprint", result.input_fingerprint},
                  {"items", std::to_string(result.items)},
                  {"bytes", std::to_string(result.bytes)},
                  {"operations", std::to_string(result.operations.value_or(0))}});
}

std::optional<std::string> Work::difference_from(const Work& earlier) const {
  for (const auto& [name, value] : values_) {
    const auto before = earlier.values_.find(name);
    if (before != earlier.values_.end() && before->second != value) {
      return fmt::format("{} was {}, and is now {}", name, before->second, value);
    }
  }
  return std::nullopt;
}

}  // namespace gpubench
