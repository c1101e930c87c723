#include "config/writer.hpp"

#include <fmt/ranges.h>

#include "config/custom.hpp"
#include "config/custom_problem.hpp"
#include "config/values.hpp"
#include "measure/policy.hpp"

namespace gpubench {
namespace {

Json case_json(const CaseSpec& spec, const Home& home) {
  Json variant{{"variant", spec.variant->name}};
  variant.update(settings_json(spec.options));
  if (spec.variant->custom) variant.update(custom_passes_json(*spec.variant->custom, home));
  return variant.size() == 1 ? Json(spec.variant->name) : variant;
}

Json workload_json(const Workload& workload, const Home& home) {
  Json json{{"name", workload.name}, {"primitive", workload.primitive->name}};
  json.update(settings_json(workload.given, home));
  if (workload.primitive->custom) json.update(custom_spec_json(*workload.primitive->custom, home));
  // In full, since a filter or `tune` may have left it out of the cases.
  if (workload.reference) json["check"]["against"] = case_json(*workload.reference, home);
  Json& variants = json["variants"] = Json::array();
  for (const CaseSpec& spec : workload.cases) variants.push_back(case_json(spec, home));
  return json;
}

Json parameters_json(const Parameters& parameters) {
  Json list = Json::array();
  for (const Parameter* parameter : parameters) {
    list.push_back({{"name", parameter->name},
                    {"help", parameter->help},
                    {"values", domain_text(parameter->domain)},
                    {"default", parameter->fallback ? value_json(*parameter->fallback) : Json()}});
  }
  return list;
}

}  // namespace

Json config_json(const Config& config, const std::filesystem::path& folder) {
  Json json = Json::object();
  if (!config.measure.values().empty()) json["measure"] = settings_json(config.measure);
  Json& workloads = json["workloads"] = Json::array();
  for (const Workload& workload : config.workloads)
    workloads.push_back(workload_json(workload, folder));
  return json;
}

std::string config_text(const Config& config, const std::filesystem::path& folder) {
  std::vector<std::string> lines;
  lines.reserve(config.workloads.size());
  for (const Workload& workload : config.workloads)
    lines.push_back(json_text(workload_json(workload, folder)));
  return fmt::format("{{\n  \"measure\": {},\n  \"workloads\": [\n    {}\n  ]\n}}\n",
                     json_text(settings_json(config.measure)), fmt::join(lines, ",\n    "));
}

Json catalogue_json(const Catalogue& catalogue) {
  Json primitives = Json::array();
  for (const Primitive& primitive : catalogue) {
    Json variants = Json::array();
    for (const Variant& variant : primitive.variants) {
      variants.push_back({{"name", variant.name},
                          {"help", variant.help},
                          {"tuned", variant.tuned},
                          {"options", parameters_json(variant.options)}});
    }
    primitives.push_back({{"name", primitive.name},
                          {"help", primitive.help},
                          {"parameters", parameters_json(primitive.parameters)},
                          {"variants", variants}});
  }
  return {{"primitives", primitives}, {"measure", parameters_json(measure_parameters())}};
}

}  // namespace gpubench
