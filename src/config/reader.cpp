#include "config/reader.hpp"

#include <map>
#include <set>

#include "config/sweep.hpp"
#include "config/values.hpp"
#include "measure/policy.hpp"
#include "support/files.hpp"
#include "support/numeric.hpp"
#include "support/text.hpp"

namespace gpubench {
namespace {

constexpr uint64_t kLargestConfigBytes = 16 * kMiB;
constexpr size_t kLongestName = 200;

template <class Named>
const Named& read_named(const Node& node, const std::vector<Named>& candidates) {
  std::vector<std::string_view> names;
  names.reserve(candidates.size());
  for (const Named& candidate : candidates) names.emplace_back(candidate.name);
  return candidates[read_name(node, names)];
}

std::string read_workload_name(const Node& node) {
  const std::string expected = fmt::format("a name of 1 to {} bytes on one line", kLongestName);
  std::string name = read_string(node, expected);
  if (name.empty() || name.size() > kLongestName || printable(name) != name)
    node.expected(expected);
  return name;
}

// A value is JSON, or else a bare word; several with commas between them are a sweep.
Json parse_overrides(std::span<const std::string> overrides) {
  Json members = Json::object();
  for (const std::string& text : overrides) {
    const size_t equals = text.find('=');
    if (equals == std::string::npos)
      throw InputError("--set: found \"{}\"; expected KEY=VALUE", text);
    const std::string_view value = trimmed(std::string_view(text).substr(equals + 1));
    Json& member = members[std::string(trimmed(text.substr(0, equals)))];
    if (value.starts_with('[') || value.starts_with('{') || value.starts_with('"')) {
      member = parse_json(value, "--set " + text);
    } else if (const auto words = split(value, ','); words.size() > 1) {
      member = words;
    } else {
      member = value;
    }
  }
  return members;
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
  // One object of "workloads", while its cases are being added.
  struct Entry {
    Fields fields;
    std::string name;
    const Primitive& primitive;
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
    const Primitive& primitive = read_named(fields.require("primitive", "a primitive"), catalogue_);
    Entry entry{fields, name ? read_workload_name(*name) : std::string(primitive.name), primitive};

    auto variants = entry.fields.take("variants");
    if (auto replacement = overrides_.take("variants")) variants = std::move(replacement);
    std::vector<std::pair<const Variant*, Sweep>> sweeps;
    if (variants) {
      for (const Node& item : variants->one_or_many()) sweeps.push_back(read_variant(entry, item));
    } else {
      for (const Variant& variant : primitive.variants) {
        sweeps.emplace_back(&variant, sweep_for(entry, variant, nullptr));
      }
    }
    entry.fields.finish();
    for (const auto& [variant, sweep] : sweeps) {
      add_cases(entry, *variant, sweep, variants.has_value());
    }
  }

  std::pair<const Variant*, Sweep> read_variant(Entry& entry, const Node& node) {
    if (!node.json().is_object()) {
      const Variant& variant = read_named(node, entry.primitive.variants);
      return {&variant, sweep_for(entry, variant, nullptr)};
    }
    Fields own(node);
    const Variant& variant =
        read_named(own.require("variant", "a variant's name"), entry.primitive.variants);
    Sweep sweep = sweep_for(entry, variant, &own);
    own.finish();
    return {&variant, std::move(sweep)};
  }

  // A workload's values reach each variant that has such an option, under the variant's own.
  Sweep sweep_for(Entry& entry, const Variant& variant, Fields* own) {
    Parameters known = entry.primitive.parameters;
    known.insert(known.end(), variant.options.begin(), variant.options.end());
    Sweep sweep(entry.fields, known);
    if (own != nullptr) sweep.override_with(Sweep(*own, known));
    sweep.override_with(Sweep(overrides_, known));
    return sweep;
  }

  void add_cases(const Entry& entry, const Variant& variant, const Sweep& sweep, bool is_named) {
    const Node& node = entry.fields.object();
    const auto shared = std::make_shared<const Variant>(variant);
    for (const Settings& given : sweep.combinations(kMostCases - ids_.size(), node)) {
      if (!is_named && objection_to(variant, given)) continue;
      Workload& workload = workload_for(entry, given.only(entry.primitive.parameters), sweep);
      const CaseSpec& spec =
          workload.cases.emplace_back(CaseSpec{shared, given.only(variant.options)});
      if (const std::string id = workload.id_of(spec); !ids_.insert(id).second) {
        node.fail(fmt::format("the case {} appears twice; drop one or give it another name", id));
      }
    }
  }

  Workload& workload_for(const Entry& entry, Settings given, const Sweep& sweep) {
    Workload workload{entry.name, &entry.primitive, std::move(given)};
    const auto [known, is_new] =
        indices_.try_emplace({&entry.primitive, workload.id()}, config_.workloads.size());
    if (!is_new) return config_.workloads[known->second];
    try {
      entry.primitive.validate(workload.given);
    } catch (const BadSetting& error) {
      const Node& node = entry.fields.object();
      sweep.origin(error.name()).value_or(node.child(node.json(), error.name())).fail(error.what());
    }
    return config_.workloads.emplace_back(std::move(workload));
  }

  const Catalogue& catalogue_;
  Fields overrides_;
  Config config_;
  std::map<std::pair<const Primitive*, std::string>, size_t> indices_;
  std::set<std::string> ids_;
};

}  // namespace

Config parse_config(std::string_view text, const std::filesystem::path& path,
                    const Catalogue& catalogue, std::span<const std::string> overrides) {
  const Json root = parse_json(text, path.string());
  const Json replacements = parse_overrides(overrides);
  const Node top(root, path.string());
  // A result file stands for the config that made it.
  const bool is_result = root.contains("format_version") && root.contains("config");
  return ConfigReader(catalogue, replacements)
      .read(is_result ? top.child(root.at("config"), "config") : top);
}

Config read_config(const std::filesystem::path& path, const Catalogue& catalogue,
                   std::span<const std::string> overrides) {
  return parse_config(read_file(path, kLargestConfigBytes), path, catalogue, overrides);
}

}  // namespace gpubench
