#include "config/schema.hpp"

#include "base/overloaded.hpp"
#include "config/values.hpp"
#include "custom/custom_spec.hpp"
#include "custom/operation_pass.hpp"
#include "measure/policy.hpp"
#include "plan/options.hpp"
#include "support/numbers.hpp"

namespace gpubench {
namespace {

Json typed(const char* type) { return {{"type", type}}; }
Json any_of(Json::array_t choices) { return {{"anyOf", std::move(choices)}}; }
Json list_of(Json item) { return {{"type", "array"}, {"items", std::move(item)}}; }
Json one_or_list(const Json& item) { return any_of({item, list_of(item)}); }
Json map_of(Json value) { return {{"type", "object"}, {"additionalProperties", std::move(value)}}; }

Json object_of(Json properties, Json::array_t required = {}) {
  return {{"type", "object"},
          {"properties", std::move(properties)},
          {"required", std::move(required)},
          {"additionalProperties", false}};
}

Json described(Json schema, std::string_view help) {
  schema["description"] = help;
  return schema;
}

// With a unit, or a formula, or a range.
Json text_number_schema() { return {{"type", "string"}, {"pattern", "[0-9]"}}; }

Json whole_schema(const Whole& range) {
  return any_of({{{"type", "integer"}, {"minimum", range.least}, {"maximum", range.most}},
                 text_number_schema()});
}

Json choice_schema(const Choice& choice) {
  Json values = choice.names;
  for (const std::string_view name : choice.names) {
    if (const auto number = parse_whole(name)) values.push_back(*number);
  }
  return {{"enum", values}};
}

Json domain_schema(const Domain& domain) {
  return std::visit(
      Overloaded{
          [](Flag) { return typed("boolean"); },
          [](const Whole& range) { return whole_schema(range); },
          [](Real range) -> Json {
            return any_of({{{"type", "number"}, {"minimum", range.least}, {"maximum", range.most}},
                           text_number_schema()});
          },
          [](const Choice& choice) { return choice_schema(choice); },
          [](Counts) { return list_of(whole_schema({.most = kMostElements})); },
          [](Interval) {
            return any_of({list_of(any_of({typed("number"), typed("string")})), typed("string")});
          },
          [](File) { return typed("string"); },
          [](NumberOrName) {
            return any_of({typed("number"), typed("string"), typed("boolean")});
          }},
      domain);
}

Json parameter_schema(const Parameter& parameter, bool sweeps) {
  const Json value = domain_schema(parameter.domain);
  Json schema = described(sweeps ? one_or_list(value) : value,
                          fmt::format("{}; {}", parameter.help, domain_text(parameter.domain)));
  if (parameter.fallback) schema["default"] = value_json(*parameter.fallback);
  return schema;
}

Json swept_properties(const Parameters& parameters) {
  Json properties = Json::object();
  std::map<std::string, Json> groups;
  for (const Parameter* parameter : parameters) {
    const std::string group(group_of(parameter->name));
    (group.empty() ? properties : groups[group])[std::string(short_name(parameter->name))] =
        parameter_schema(*parameter, true);
  }
  for (const auto& [name, members] : groups) properties[name] = one_or_list(object_of(members));
  return properties;
}

Json formula_schema() { return any_of({typed("number"), typed("string"), typed("boolean")}); }

Json one_of_names(const Json& names) { return {{"enum", names}}; }

Json operation_pass_schema(Operation operation) {
  const OperationKeys keys = keys_of(operation);
  Json properties{{"op", {{"const", kOperationNames.at(static_cast<size_t>(operation))}}},
                  {"label", typed("string")}};
  for (const Parameter* parameter : keys.settings)
    properties[parameter->name] = parameter_schema(*parameter, false);
  for (const auto* buffers : {&keys.required_buffers, &keys.optional_buffers}) {
    for (const std::string_view key : *buffers)
      properties[key] = described(typed("string"), "a buffer's name");
  }
  for (const std::string_view key : keys.sizes) properties[key] = formula_schema();
  Json::array_t required(keys.required_buffers.begin(), keys.required_buffers.end());
  required.emplace_back("op");
  return object_of(properties, required);
}

Json custom_problem_properties() {
  const Json formula = formula_schema();
  const Json values = one_or_list(formula);
  Json types;
  for (const ScalarType type : kScalarTypes) types.push_back(type.name());
  Json formats;
  for (const ImageFormat& format : image_formats()) formats.push_back(format.name());
  Json buffer{
      {"role", one_of_names(kArrayRoleNames)},
      {"fill",
       any_of({values, object_of({{"min", values}, {"max", values}, {"file", typed("string")}})})}};
  Json image = buffer;
  buffer.update({{"type", one_or_list(one_of_names(types))},
                 {"components", formula},
                 {"count", formula},
                 {"ordered", typed("boolean")}});
  image.update({{"format", one_of_names(formats)},
                {"filter", one_of_names(kFilterNames)},
                {"address", one_of_names(kAddressNames)}});
  for (const std::string_view key : kExtentKeys) image[key] = formula;
  image[kLayeredExtentKeys.back()] = formula;
  const Json check =
      object_of({{"against", any_of({typed("string"), {{"$ref", "#/definitions/custom"}}})},
                 {"files", map_of(typed("string"))},
                 {"tolerance", typed("number")}});
  return {
      {"numbers", described(one_or_list(map_of(values)), "names for formulas; a list is a sweep")},
      {"buffers", described(map_of(object_of(buffer)), "bound from 0, in this order")},
      {"images", described(map_of(object_of(image, {"format", "width", "height"})),
                           "bound after the buffers")},
      {"bytes",
       described(formula, "what the ceiling moves (default: all of every buffer and image)")},
      {"check", described(any_of({{{"const", "none"}}, check}), "how the outputs are checked")}};
}

Json custom_properties() {
  const Json formula = formula_schema();
  const Json macro = domain_schema(NumberOrName{});
  const Json pass{
      {"label", described(typed("string"), "the pass's name in results and profilers")},
      {"kernel", described(typed("string"), "a GLSL or SPIR-V file, relative to the config")},
      {"entry", described(typed("string"), "the entry point (default main)")},
      {"defines", described(map_of(macro), "macros for this pass alone")},
      {"groups", described(formula, "groups to dispatch, such as \"ceil(size / 256)\"")},
      {"groups_y", described(formula, "rows of such groups (default 1)")},
      {"groups_z", described(formula, "layers of such rows (default 1)")},
      {"bind", described(map_of(one_or_list(typed("string"))),
                         "a buffer or an image for each of the shader's resources")},
      {"uniforms", described(map_of(any_of({formula, typed("array")})),
                             "values for the members of uniform buffers and push constants")},
      {"indirect", described(typed("string"), "the buffer that holds the dispatch arguments")},
      {"push", described(one_or_list(formula), "push constants in place of the usual ones")}};
  Json::array_t passes{object_of(pass)};
  for (size_t operation = 0; operation < kOperationNames.size(); ++operation)
    passes.push_back(operation_pass_schema(static_cast<Operation>(operation)));
  Json variant = pass;
  variant.update(
      {{"variant", described(typed("string"), "a name for your own kernels")},
       {"defines", described(map_of(one_or_list(macro)), "macros; a list is a sweep")},
       {"constants", described(map_of(one_or_list(formula)),
                               "specialization constants by id; a list is a sweep")},
       {"scratch", described(map_of(formula), "the bytes of each buffer, bound from 8 on")},
       {"zero",
        described(one_or_list(typed("string")), "buffers to zero at the start of every run")},
       {"size_multiple", described(formula, "it handles only multiples of this size")},
       {"largest_size", described(formula, "it handles no larger size")},
       {"padding",
        described(formula, "it reads and writes up to the next multiple of so many elements")},
       {"passes", one_or_list(any_of(passes))}});
  return variant;
}

Json variants_schema(const Primitive& primitive) {
  const auto properties_with = [&](Parameters options) {
    options.insert(options.end(), primitive.parameters.begin(), primitive.parameters.end());
    return swept_properties(options);
  };
  Json::array_t choices;
  for (const Variant& variant : primitive.variants) {
    const Json name = described({{"const", variant.name}}, variant.help);
    Json properties = properties_with(variant.options);
    properties["variant"] = name;
    choices.insert(choices.end(), {name, object_of(properties, {"variant"})});
  }
  Json properties = properties_with({&kSubgroupSize, &kWithholdEvery});
  properties.update(custom_properties());
  Json& custom = choices.emplace_back(object_of(properties, {"variant"}));
  custom.update(
      any_of({{{"required", Json::array({"kernel"})}}, {{"required", Json::array({"passes"})}}}));
  return any_of(std::move(choices));
}

Json workload_schema(const Primitive& primitive) {
  Parameters parameters;
  for (const Variant& variant : primitive.variants) {
    parameters.insert(parameters.end(), variant.options.begin(), variant.options.end());
  }
  parameters.insert(parameters.end(), primitive.parameters.begin(), primitive.parameters.end());
  Json properties = swept_properties(parameters);
  if (primitive.name == kCustomPrimitive) properties.update(custom_problem_properties());
  properties["name"] = described(typed("string"), "starts the id of each case");
  properties["primitive"] = described(typed("string"), primitive.help);
  properties["variants"] =
      described(one_or_list({{"$ref", fmt::format("#/definitions/{}", primitive.name)}}),
                "left out: every variant that applies");
  return object_of(properties);
}

}  // namespace

Json config_schema(const Catalogue& catalogue) {
  Json measure;
  for (const Parameter* parameter : measure_parameters()) {
    measure[std::string(parameter->name)] = parameter_schema(*parameter, false);
  }
  Json definitions;
  Json workload{{"type", "object"}, {"required", Json::array({"primitive"})}};
  for (const Primitive& primitive : catalogue) {
    definitions[std::string(primitive.name)] = variants_schema(primitive);
    workload["properties"]["primitive"]["enum"].push_back(primitive.name);
    Json rule;
    rule["if"]["properties"]["primitive"]["const"] = primitive.name;
    rule["then"] = workload_schema(primitive);
    workload["allOf"].push_back(std::move(rule));
  }
  definitions["workload"] = std::move(workload);

  Json schema{{"$schema", "http://json-schema.org/draft-07/schema#"},
              {"title", "gpubench config"},
              {"allowComments", true}};
  schema.update(object_of({{"$schema", typed("string")},
                           {"measure", object_of(measure)},
                           {"workloads", one_or_list({{"$ref", "#/definitions/workload"}})}},
                          {"workloads"}));
  schema["definitions"] = std::move(definitions);
  return schema;
}

}  // namespace gpubench
