#include "config/reader.hpp"

#include <fstream>
#include <map>
#include <set>

#include "base/numeric.hpp"
#include "config/custom.hpp"
#include "config/custom_problem.hpp"
#include "config/overrides.hpp"
#include "config/sweep.hpp"
#include "config/values.hpp"
#include "measure/policy.hpp"
#include "support/embedded.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace gpubench {
namespace {

constexpr uint64_t kLargestConfigBytes = 16 * kMiB;
constexpr uint64_t kMostConfigValues = 1'500'000;

template <class Named>
const Named& read_named(const Node& node, const std::vector<Named>& candidates) {
  std::vector<std::string_view> names;
  names.reserve(candidates.size());
  for (const Named& candidate : candidates) names.emplace_back(candidate.name);
  return candidates[read_name(node, names)];
}

// A result may be far larger than any config, and starts with its version.
constexpr size_t kStartBytes = 32;

bool starts_as_result(std::string_view text) {
  return text.substr(0, kStartBytes).find("\"format_version\"") != std::string::npos;
}

uint64_t size_limit(const std::filesystem::path& path) {
  std::string start(kStartBytes, ' ');
  if (!is_stream(path)) std::ifstream(path).read(start.data(), std::ssize(start));
  return starts_as_result(start) ? kLargestResultBytes : kLargestConfigBytes;
}

class ConfigReader {
 public:
  ConfigReader(const Catalogue& catalogue, const Json& overrides)
      : catalogue_(catalogue), overrides_(Node(overrides, "--set")) {}

  Config read(const Node& root) && {
    Fields fields(root);
    std::ignore = fields.take_quietly("$schema");
    read_measure(fields.take("measure"));
    const Node workloads = fields.require("workloads", "a list of workloads");
    fields.finish();
    for (const Node& workload : workloads.one_or_many()) read_workload(workload);
    overrides_.finish();
    return std::move(config_);
  }

 private:
  using SharedVariant = std::shared_ptr<const Variant>;
  using VariantSweep = std::pair<SharedVariant, Sweep>;

  // One object of "workloads", while its cases are being added.
  struct Entry {
    Fields fields;
    std::string name;
    std::shared_ptr<const Primitive> primitive;
    std::optional<CaseSpec> reference;
  };

  void read_measure(const std::optional<Node>& node) {
    const Json nothing = Json::object();
    Fields fields(node.value_or(Node(nothing, "")));
    for (const Parameter* parameter : measure_parameters()) {
      const std::string prefixed = fmt::format("measure.{}", parameter->name);
      for (const auto& value : {fields.take(parameter->name), overrides_.take(parameter->name),
                                overrides_.take_quietly(prefixed)}) {
        if (value) config_.measure.put(parameter->name, read_value(*value, parameter->domain));
      }
    }
    fields.finish();
  }

  void read_workload(const Node& node) {
    Fields fields(node);
    const auto name = fields.take("name");
    const Node primitive_name = fields.require("primitive", "a primitive");
    const Primitive& primitive = read_named(primitive_name, catalogue_);
    Entry entry{fields, name ? read_label(*name) : std::string(primitive.name), unowned(primitive)};
    std::optional<Node> against;
    if (primitive.name == kCustomPrimitive) {
      CustomWorkload custom = read_custom_workload(entry.fields);
      entry.primitive =
          std::make_shared<const Primitive>(custom_primitive(std::move(custom.spec), primitive));
      against = custom.against;
      std::ignore = entry.fields.require("variants", "your own kernels");
    }

    auto variants = entry.fields.take("variants");
    if (auto replacement = overrides_.take("variants")) variants = std::move(replacement);
    std::vector<VariantSweep> sweeps;
    if (variants) {
      for (const Node& item : variants->one_or_many()) sweeps.push_back(read_variant(entry, item));
    } else {
      for (const Variant& variant : primitive.variants) {
        sweeps.push_back(sweep_for(entry, unowned(variant), nullptr));
      }
    }
    if (against) entry.reference = read_reference(entry, *against, sweeps);
    entry.fields.finish();
    for (const auto& [variant, sweep] : sweeps) {
      add_cases(entry, variant, sweep, variants.has_value());
    }
  }

  // The variant's first case.
  CaseSpec read_reference(Entry& entry, const Node& node, const std::vector<VariantSweep>& listed) {
    std::vector<std::string_view> names;
    names.reserve(listed.size());
    for (const auto& [variant, sweep] : listed) names.emplace_back(variant->name);
    const auto [variant, sweep] =
        node.json().is_object() ? read_variant(entry, node) : listed[read_name(node, names)];
    return {variant, sweep.combinations(kMostCases, node).front().only(variant->options)};
  }

  static SharedVariant read_built_in(const Entry& entry, const Node& node) {
    if (entry.primitive->variants.empty())
      node.fail(R"(a custom problem has no built-in variants; give yours a "kernel" or "passes")");
    return unowned(read_named(node, entry.primitive->variants));
  }

  VariantSweep read_variant(Entry& entry, const Node& node) {
    if (!node.json().is_object()) return sweep_for(entry, read_built_in(entry, node), nullptr);
    Fields own(node);
    const Node name = own.require("variant", "a variant's name");
    const auto custom = read_custom_passes(own);
    VariantSweep sweep = sweep_for(
        entry, custom ? users_own(entry.primitive, name, *custom) : read_built_in(entry, name),
        &own);
    own.finish();
    return sweep;
  }

  // `verify`, `tune` and ids know a variant by its name, so a name has one meaning.
  SharedVariant users_own(const std::shared_ptr<const Primitive>& primitive, const Node& node,
                          const CustomPasses& passes) {
    const std::string name = read_label(node);
    for (const Variant& variant : primitive->variants) {
      if (same_name(variant.name, name)) node.expected("a name that no built-in variant has");
    }
    SharedVariant& known = customs_[{primitive, name}];
    if (!known) {
      known = std::make_shared<const Variant>(custom_variant(name, passes, *primitive));
    } else if (*known->custom != passes) {
      node.fail("an earlier variant has this name and other passes; rename one");
    }
    return known;
  }

  // A workload's values reach each variant that has such an option, under the variant's own.
  VariantSweep sweep_for(Entry& entry, const SharedVariant& variant, Fields* own) {
    Parameters known = entry.primitive->parameters;
    known.insert(known.end(), variant->options.begin(), variant->options.end());
    Sweep sweep(entry.fields, known);
    if (own != nullptr) sweep.override_with(Sweep(*own, known));
    sweep.override_with(Sweep(overrides_, known));
    return {variant, std::move(sweep)};
  }

  void add_cases(const Entry& entry, const SharedVariant& variant, const Sweep& sweep,
                 bool is_named) {
    const Node& node = entry.fields.object();
    for (const Settings& given : sweep.combinations(kMostCases - ids_.size(), node)) {
      if (!is_named && skip_reason_of(*variant, given)) continue;
      Workload& workload = workload_for(entry, given.only(entry.primitive->parameters), sweep);
      const CaseSpec& spec =
          workload.cases.emplace_back(CaseSpec{variant, given.only(variant->options)});
      if (const std::string id = workload.id_of(spec); !ids_.insert(id).second) {
        node.fail(fmt::format("the case {} appears twice; drop one or give it another name", id));
      }
    }
  }

  Workload& workload_for(const Entry& entry, Settings given, const Sweep& sweep) {
    Workload workload{.name = entry.name,
                      .primitive = entry.primitive,
                      .given = std::move(given),
                      .reference = entry.reference};
    const auto [known, is_new] =
        indices_.try_emplace({entry.primitive->name, workload.id()}, config_.workloads.size());
    const Node& node = entry.fields.object();
    if (!is_new) {
      Workload& earlier = config_.workloads[known->second];
      if (earlier.primitive != entry.primitive)
        node.fail(fmt::format("two custom problems are both {}; give each a name of its own",
                              workload.id()));
      if (earlier.given == workload.given) return earlier;
      node.fail(fmt::format(
          "two files of one name would both have the id {}; give each a workload of its own name",
          workload.id()));
    }
    try {
      entry.primitive->validate(workload.given);
    } catch (const BadSetting& error) {
      sweep.origin(error.name()).value_or(node.child(node.json(), error.name())).fail(error.what());
    }
    return config_.workloads.emplace_back(std::move(workload));
  }

  const Catalogue& catalogue_;
  Fields overrides_;
  Config config_;
  std::map<std::pair<std::string_view, std::string>, size_t> indices_;
  std::set<std::string> ids_;
  std::map<std::pair<std::shared_ptr<const Primitive>, std::string>, SharedVariant> customs_;
};

}  // namespace

Config parse_config(std::string_view text, const std::filesystem::path& path,
                    const Catalogue& catalogue, std::span<const std::string> overrides) {
  const Json root =
      parse_json(text, path.string(), starts_as_result(text) ? UINT64_MAX : kMostConfigValues);
  const Json replacements = parse_overrides(overrides);
  const Node top(root, path.string());
  // A result file stands for the config that made it.
  const bool is_result = root.contains("format_version") && root.contains("config");
  return ConfigReader(catalogue, replacements)
      .read(is_result ? top.child(root.at("config"), "config") : top);
}

Config read_config(const std::filesystem::path& path, const Catalogue& catalogue,
                   std::span<const std::string> overrides) {
  const auto shipped = embedded_configs().find(path.string() + ".json");
  if (std::error_code ignored;
      shipped != embedded_configs().end() && !is_regular_file(path, ignored)) {
    return parse_config(shipped->second, path, catalogue, overrides);
  }
  return parse_config(read_file(path, size_limit(path)), path, catalogue, overrides);
}

}  // namespace gpubench
