#include "config/custom_problem.hpp"

#include "support/text.hpp"

namespace gpubench {
namespace {

template <class Items>
const Items::value_type& read_by_name(const Node& node, const Items& items) {
  std::vector<std::string> names;
  names.reserve(items.size());
  for (const auto& item : items) names.push_back(item.name());
  return items[read_name(node, std::vector<std::string_view>(names.begin(), names.end()))];
}

template <class Enum>
Enum read_enum(const std::optional<Node>& node, std::span<const std::string_view> names,
               Enum usual) {
  return node ? static_cast<Enum>(read_name(*node, names)) : usual;
}

ArrayFill read_fill(const Node& node, uint32_t components) {
  const auto by_component = [&](const std::optional<Node>& values) {
    std::vector<Formula> formulas = values ? read_formulas(*values) : std::vector<Formula>();
    if (values && formulas.size() > 1 && formulas.size() != components)
      values->fail(fmt::format("has {} values; expected one, or one for each of {} components",
                               formulas.size(), components));
    return formulas;
  };
  if (!node.json().is_object()) return {by_component(node), by_component(node)};
  Fields fields(node);
  ArrayFill fill;
  if (const auto file = fields.take("file")) {
    fill.file = read_existing_path(*file);
  } else {
    fill = {by_component(fields.take("min")), by_component(fields.take("max"))};
  }
  fields.finish();
  return fill;
}

void read_role_and_fill(Fields& fields, ArraySpec& array) {
  array.role = read_enum(fields.take("role"), kArrayRoleNames, ArrayRole::kInput);
  const auto fill = fields.take("fill");
  if (!fill) return;
  if (!array.is_filled())
    fill->fail(
        R"(an output, or scratch, starts as garbage; to fill it before each run, set "role": "inout")");
  array.fill = read_fill(*fill, array.components);
}

std::vector<ScalarType> read_types(const Node& list) {
  std::vector<ScalarType> types;
  for (const Node& node : at_most(list, kMostComponents)) {
    types.push_back(read_by_name(node, kScalarTypes));
    if (types.back().bytes != types.front().bytes)
      node.expected(fmt::format("a type of the same size as {}", types.front().name()));
  }
  return types;
}

ArraySpec read_buffer(const std::string& name, const Node& node) {
  Fields fields(node);
  ArraySpec array{.name = name};
  if (const auto type = fields.take("type")) array.types = read_types(*type);
  array.components = static_cast<uint32_t>(array.types.size());
  if (const auto components = fields.take("components")) {
    array.components = static_cast<uint32_t>(
        std::get<uint64_t>(read_value(*components, Whole{.least = 1, .most = kMostComponents})));
    if (array.types.size() > 1 && array.components != array.types.size())
      components->expected(fmt::format("{}, as many as the list of types", array.types.size()));
  }
  if (std::ranges::count(array.types, array.types.front()) == std::ssize(array.types))
    array.types.resize(1);
  read_role_and_fill(fields, array);
  if (fields.take("count") || !array.fill.file)
    array.extent = {read_formula(fields.require("count", "the number of elements, or a formula"))};
  if (const auto ordered = fields.take("ordered"))
    array.ordered = std::get<bool>(read_value(*ordered, Flag{}));
  fields.finish();
  return array;
}

ArraySpec read_image(const std::string& name, const Node& node) {
  Fields fields(node);
  const ImageFormat format =
      read_by_name(fields.require("format", "one such as rgba8 or r32f"), image_formats());
  const auto layers = fields.take(kLayeredExtentKeys.back());
  if (layers && fields.take(kExtentKeys.back()))
    layers->fail("an image with a depth has no layers");
  const bool blends = format.kind_in_shader() == ScalarType::Kind::kFloat;
  ArraySpec array{
      .name = name,
      .types = {format.stored},
      .components = format.channels,
      .image = ImageShape{format,
                          read_enum(fields.take("filter"), kFilterNames,
                                    blends ? Filter::kLinear : Filter::kNearest),
                          read_enum(fields.take("address"), kAddressNames, Address::kClamp),
                          layers.has_value()}};
  for (const std::string_view key : array.extent_keys()) {
    if (fields.take(key) || key != kExtentKeys.back())
      array.extent.push_back(read_formula(fields.require(key, "a number of texels, or a formula")));
  }
  read_role_and_fill(fields, array);
  fields.finish();
  return array;
}

void read_arrays(Fields& workload, CustomSpec& spec) {
  for (const auto& [key, read] : {std::pair{"buffers", &read_buffer}, {"images", &read_image}}) {
    for (const auto& [name, node] : named_members(workload.take(key))) {
      if (std::ranges::count(spec.arrays, name, &ArraySpec::name) > 0)
        node.fail("a buffer has this name too");
      if (spec.arrays.size() == kMostArrays)
        node.fail(fmt::format("too many buffers and images; the limit is {}", kMostArrays));
      spec.arrays.push_back(read(name, node));
    }
  }
  if (spec.arrays.empty())
    workload.require("buffers", R"(the problem's buffers, or "images")").expected("a buffer");
}

void read_expected_files(const Node& files, CustomSpec& spec) {
  Fields fields(files);
  for (ArraySpec& array : spec.arrays) {
    if (array.is_checked())
      array.expected = read_existing_path(fields.require(array.name, "a file for each output"));
  }
  fields.finish();
}

void read_check(const Node& node, CustomWorkload& custom) {
  constexpr std::string_view kForms =
      R"("none", {"against": VARIANT} or {"files": {OUTPUT: FILE}})";
  CustomSpec& spec = custom.spec;
  if (!node.json().is_object()) {
    if (!same_name(read_string(node, kForms), "none")) node.expected(kForms);
    return;
  }
  Fields fields(node);
  custom.against = fields.take("against");
  const auto files = fields.take("files");
  if (const auto tolerance = fields.take("tolerance"))
    spec.tolerance = std::get<double>(read_value(*tolerance, Real{.most = 1e9}));
  fields.finish();
  if (custom.against.has_value() == files.has_value()) node.expected(kForms);
  if (std::ranges::none_of(spec.arrays, &ArraySpec::is_checked))
    node.fail(
        R"(there is nothing to check; give a buffer or an image the "role" of output or inout)");
  spec.check = files ? CheckKind::kFiles : CheckKind::kAgainst;
  if (files) read_expected_files(*files, spec);
}

Json array_json(const ArraySpec& array, const Home& home) {
  Json json{{"role", kArrayRoleNames.at(static_cast<size_t>(array.role))}};
  if (array.image) {
    json.update({{"format", array.image->format.name()},
                 {"filter", kFilterNames.at(static_cast<size_t>(array.image->filter))},
                 {"address", kAddressNames.at(static_cast<size_t>(array.image->address))}});
  } else {
    Json types;
    for (const ScalarType type : array.types) types.push_back(type.name());
    json.update({{"type", types.size() == 1 ? types.front() : types},
                 {"components", array.components},
                 {"ordered", array.ordered}});
  }
  for (size_t axis = 0; axis < array.extent.size(); ++axis)
    json[array.image ? array.extent_keys().at(axis) : "count"] = array.extent[axis].text;
  if (array.fill.file) json["fill"]["file"] = path_text(*array.fill.file, home);
  if (!array.fill.least.empty()) json["fill"]["min"] = formulas_json(array.fill.least);
  if (!array.fill.most.empty()) json["fill"]["max"] = formulas_json(array.fill.most);
  return json;
}

}  // namespace

CustomWorkload read_custom_workload(Fields& workload) {
  CustomWorkload custom;
  CustomSpec& spec = custom.spec;
  // A list of objects gives chosen combinations, which all have the same names.
  if (const auto numbers = workload.take("numbers")) {
    for (const auto& [name, node] : named_members(numbers->one_or_many().front()))
      spec.numbers.push_back("numbers." + name);
  }
  std::ranges::sort(spec.numbers);
  read_arrays(workload, spec);
  if (const auto bytes = workload.take("bytes")) spec.bytes = read_formula(*bytes);
  read_check(workload.require("check", R"(how outputs are checked, or "none")"), custom);
  return custom;
}

Json custom_spec_json(const CustomSpec& spec, const Home& home) {
  Json json;
  Json check = spec.check == CheckKind::kNone ? Json("none") : Json{{"tolerance", spec.tolerance}};
  for (const ArraySpec& array : spec.arrays) {
    json[array.image ? "images" : "buffers"][array.name] = array_json(array, home);
    if (array.expected) check["files"][array.name] = path_text(*array.expected, home);
  }
  if (spec.bytes) json["bytes"] = spec.bytes->text;
  json["check"] = std::move(check);
  return json;
}

}  // namespace gpubench
