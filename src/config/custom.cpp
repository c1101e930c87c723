#include "config/custom.hpp"

#include "config/members.hpp"
#include "custom/operation_pass.hpp"
#include "support/embedded.hpp"
#include "support/included_files.hpp"

namespace gpubench {
namespace {

Members macro_members(const std::optional<Node>& object) {
  Members members = named_members(object);
  for (const auto& [name, node] : members) {
    if (name.starts_with("BENCH_"))
      node.fail("macros that start with BENCH_ come from the workload");
  }
  return members;
}

Members shader_members(const std::optional<Node>& object) {
  return members_of(object, "[!-~]+", R"(a name from the shader, or "SET.BINDING")");
}

std::filesystem::path read_kernel_path(const Node& node) {
  std::string text = read_string(node, "a GLSL or SPIR-V file");
  if (const auto name = shipped_name(text); name && embedded_kernels().contains(*name)) return text;
  const std::string extension = lower_case(std::filesystem::path(text).extension().string());
  if (extension == ".hlsl" || extension == ".slang" || extension == ".wgsl")
    node.expected(
        "GLSL or SPIR-V; compile HLSL, Slang and WGSL to SPIR-V with dxc, slangc or naga");
  return read_existing_path(node);
}

// The keys that a variant gives to all its passes.
void read_shared_keys(Fields& fields, ShaderPass& pass) {
  if (const auto node = fields.take("kernel")) pass.kernel = read_kernel_path(*node);
  if (const auto node = fields.take("entry")) pass.entry = read_label(*node);
  for (const auto& [key, node] : shader_members(fields.take("bind"))) {
    std::vector<BufferName>& names = pass.bind[key] = {};
    for (const Node& name : node.one_or_many()) names.push_back(read_buffer_name(name));
  }
  for (const auto& [key, node] : shader_members(fields.take("uniforms")))
    pass.uniforms[key] = read_formulas(node);
}

void read_dispatch(Fields& fields, ShaderPass& pass) {
  for (const Node& node : at_most(fields.take("push"), kMostConstantWords))
    pass.push.push_back(read_formula(node));
  if (const auto node = fields.take("indirect")) {
    pass.indirect = read_buffer_name(*node);
    if (fields.take("groups")) node->fail(R"(a pass has "groups" or "indirect", not both)");
    return;
  }
  std::ignore = fields.require("groups", R"-(a formula, such as "ceil(size / 256)")-");
  for (size_t axis = 0; axis < kGroupKeys.size(); ++axis) {
    if (const auto node = fields.take(kGroupKeys.at(axis)))
      pass.groups.at(axis) = read_formula(*node);
  }
}

ShaderPass read_shader_pass(Fields& fields, ShaderPass pass) {
  read_shared_keys(fields, pass);
  if (pass.kernel.empty()) std::ignore = fields.require("kernel", "a GLSL or SPIR-V file");
  for (const auto& [name, value] : macro_members(fields.take("defines"))) {
    if (value.json().is_array()) value.fail(R"(only the variant's own "defines" can be swept)");
    pass.defines[name] = value_text(read_value(value, NumberOrName{true}));
  }
  read_dispatch(fields, pass);
  return pass;
}

OperationPass read_operation_pass(Fields& fields, const Node& name) {
  OperationPass pass{static_cast<Operation>(read_name(name, kOperationNames))};
  const OperationKeys keys = keys_of(pass.operation);
  for (const Parameter* parameter : keys.settings) {
    if (const auto node = fields.take(parameter->name))
      pass.settings.put(parameter->name, read_value(*node, parameter->domain));
  }
  for (const std::string_view key : keys.required_buffers)
    pass.buffers.emplace(key, read_buffer_name(fields.require(key, "a buffer's name")));
  for (const std::string_view key : keys.optional_buffers) {
    if (const auto node = fields.take(key)) pass.buffers.emplace(key, read_buffer_name(*node));
  }
  for (const std::string_view key : keys.sizes) {
    if (const auto node = fields.take(key)) pass.sizes.emplace(key, read_formula(*node));
  }
  return pass;
}

std::string read_pass_label(Fields& fields, std::string fallback) {
  const auto node = fields.take("label");
  return node ? read_label(*node) : std::move(fallback);
}

std::string_view name_of(const OperationPass& pass) {
  return kOperationNames.at(static_cast<size_t>(pass.operation));
}

CustomPass read_listed_pass(const Node& node, const ShaderPass& inherited, size_t number) {
  Fields fields(node);
  CustomPass pass;
  if (const auto name = fields.take("op")) {
    pass.label = name_of(pass.work.emplace<OperationPass>(read_operation_pass(fields, *name)));
  } else {
    pass = {fmt::format("pass {}", number), read_shader_pass(fields, inherited)};
  }
  pass.label = read_pass_label(fields, pass.label);
  fields.finish();
  return pass;
}

Json work_json(const ShaderPass& pass, const Home& home) {
  const std::string kernel = pass.kernel.string();
  Json json{{"kernel", shipped_name(kernel) ? kernel : path_text(pass.kernel, home)}};
  if (pass.entry != "main") json["entry"] = pass.entry;
  if (!pass.defines.empty()) json["defines"] = pass.defines;
  for (size_t axis = 0; axis < kGroupKeys.size(); ++axis) {
    if (const auto& groups = pass.groups.at(axis)) json[kGroupKeys.at(axis)] = groups->text;
  }
  if (pass.indirect) json["indirect"] = pass.indirect->name;
  for (const Formula& formula : pass.push) json["push"].push_back(formula.text);
  for (const auto& [key, names] : pass.bind) {
    for (const BufferName& buffer : names) json["bind"][key].push_back(buffer.name);
  }
  for (const auto& [key, formulas] : pass.uniforms) json["uniforms"][key] = formulas_json(formulas);
  return json;
}

Json work_json(const OperationPass& pass, const Home& /*home*/) {
  Json json{{"op", name_of(pass)}};
  json.update(settings_json(pass.settings));
  for (const auto& [key, buffer] : pass.buffers) json[key] = buffer.name;
  for (const auto& [key, size] : pass.sizes) json[key] = size.text;
  return json;
}

}  // namespace

std::optional<CustomPasses> read_custom_passes(Fields& variant) {
  const auto passes = variant.take_quietly("passes");
  if (!passes && !variant.take_quietly("kernel")) return std::nullopt;

  CustomPasses custom;
  for (const auto& [name, node] : macro_members(variant.take("defines")))
    custom.options.push_back("defines." + name);
  for (const auto& [id, node] :
       members_of(variant.take("constants"), R"(0|[1-9]\d{0,8})", "a constant_id"))
    custom.options.push_back("constants." + id);
  std::ranges::sort(custom.options);
  for (const auto& [name, node] : named_members(variant.take("scratch"))) {
    if (custom.scratch.size() == kMostScratch)
      node.fail(fmt::format("too many scratch buffers; the limit is {}", kMostScratch));
    custom.scratch.emplace_back(name, read_formula(node));
  }
  for (const Node& node : at_most(variant.take("zero"), kMostZeroed))
    custom.zeroed.push_back(read_buffer_name(node));
  for (size_t index = 0; index < kLimitKeys.size(); ++index) {
    if (const auto node = variant.take(kLimitKeys.at(index)))
      custom.limits.at(index) = read_formula(*node);
  }

  ShaderPass inherited;
  read_shared_keys(variant, inherited);
  if (!variant.take("passes")) {
    read_dispatch(variant, inherited);
    custom.passes.push_back({read_pass_label(variant, "pass 1"), inherited});
  }
  // One pass is left for the zeroing.
  for (const Node& node : at_most(passes, kMostPasses - 1))
    custom.passes.push_back(read_listed_pass(node, inherited, custom.passes.size() + 1));
  const auto is_operation = [](const CustomPass& pass) { return pass.shader() == nullptr; };
  if (passes && std::ranges::count_if(custom.passes, is_operation) > kMostOperations)
    passes->fail(fmt::format("has more than {} operations", kMostOperations));
  return custom;
}

Json custom_passes_json(const CustomPasses& custom, const Home& home) {
  Json json;
  for (const auto& [name, bytes] : custom.scratch) json["scratch"][name] = bytes.text;
  for (const BufferName& buffer : custom.zeroed) json["zero"].push_back(buffer.name);
  for (size_t index = 0; index < kLimitKeys.size(); ++index) {
    if (const auto& limit = custom.limits.at(index)) json[kLimitKeys.at(index)] = limit->text;
  }
  for (const CustomPass& pass : custom.passes) {
    Json& listed = json["passes"].emplace_back(Json{{"label", pass.label}});
    listed.update(std::visit([&](const auto& work) { return work_json(work, home); }, pass.work));
  }
  return json;
}

}  // namespace gpubench
