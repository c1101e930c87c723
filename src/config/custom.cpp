#include "config/custom.hpp"

#include <regex>

#include "support/text.hpp"

namespace gpubench {
namespace {

std::vector<Node> at_most(const std::optional<Node>& list, size_t most) {
  if (!list) return {};
  std::vector<Node> nodes = list->one_or_many();
  if (nodes.size() > most) list->fail(fmt::format("has more than {} entries", most));
  return nodes;
}

// The members of an object whose keys the user chooses, each of which must match the pattern.
std::vector<std::pair<std::string, Node>> members_of(const std::optional<Node>& object,
                                                     const std::regex& pattern,
                                                     std::string_view expected) {
  constexpr size_t kLongestKey = 64;
  std::vector<std::pair<std::string, Node>> members;
  if (!object) return members;
  if (!object->json().is_object()) object->expected("an object");
  for (const auto& [key, value] : object->json().items()) {
    const Node& node = members.emplace_back(key, object->child(value, key)).second;
    if (key.size() > kLongestKey || !std::regex_match(key, pattern)) {
      node.fail(fmt::format("this key must be {}", expected));
    }
  }
  return members;
}

std::vector<std::pair<std::string, Node>> named_members(const std::optional<Node>& object) {
  static const std::regex identifier(R"([A-Za-z_]\w*)");
  return members_of(object, identifier, "a name of letters, digits and _");
}

std::vector<std::pair<std::string, Node>> macro_members(const std::optional<Node>& object) {
  auto members = named_members(object);
  for (const auto& [name, node] : members) {
    if (name.starts_with("BENCH_"))
      node.fail("macros that start with BENCH_ come from the workload");
  }
  return members;
}

Formula read_formula(const Node& node) {
  if (node.json().is_number()) return {json_text(node.json()), node.place()};
  return {read_string(node, R"-(a number or a formula, such as "ceil(size / 256)")-"),
          node.place()};
}

BufferName read_buffer_name(const Node& node) {
  return {read_string(node, "a buffer's name"), node.place()};
}

std::filesystem::path read_kernel_path(const Node& node) {
  std::filesystem::path path = read_path(node);
  const std::string extension = lower_case(path.extension().string());
  if (extension == ".hlsl" || extension == ".slang") {
    node.expected("GLSL or SPIR-V; compile HLSL and Slang to SPIR-V with dxc or slangc");
  }
  if (std::error_code ignored; !std::filesystem::is_regular_file(path, ignored)) {
    node.fail(fmt::format("there is no file {}", path.string()));
  }
  return path;
}

// `inherited` has the variant's kernel and entry point.
CustomPass read_pass(Fields& fields, CustomPass inherited) {
  CustomPass pass = std::move(inherited);
  if (const auto node = fields.take("label")) pass.label = read_label(*node);
  for (const Node& node : at_most(fields.take("push"), kMostConstantWords))
    pass.push.push_back(read_formula(node));
  if (const auto node = fields.take("indirect")) {
    pass.indirect = read_buffer_name(*node);
    if (fields.take("groups")) node->fail(R"(a pass has "groups" or "indirect", not both)");
  } else {
    pass.groups =
        read_formula(fields.require("groups", R"-(a formula, such as "ceil(size / 256)")-"));
    if (const auto rows = fields.take("groups_y")) pass.groups_y = read_formula(*rows);
  }
  return pass;
}

void read_source(Fields& fields, CustomPass& pass) {
  if (const auto node = fields.take("kernel")) pass.kernel = read_kernel_path(*node);
  if (const auto node = fields.take("entry")) pass.entry = read_label(*node);
}

CustomPass read_listed_pass(const Node& node, CustomPass inherited) {
  Fields fields(node);
  read_source(fields, inherited);
  if (inherited.kernel.empty()) std::ignore = fields.require("kernel", "a GLSL or SPIR-V file");
  for (const auto& [name, value] : macro_members(fields.take("defines"))) {
    if (value.json().is_array()) value.fail(R"(only the variant's own "defines" can be swept)");
    inherited.defines[name] = value_text(read_value(value, NumberOrName{true}));
  }
  CustomPass pass = read_pass(fields, std::move(inherited));
  fields.finish();
  return pass;
}

Json pass_json(const CustomPass& pass, const Home& home) {
  Json json{{"label", pass.label}, {"kernel", path_text(pass.kernel, home)}};
  if (pass.entry != "main") json["entry"] = pass.entry;
  if (!pass.defines.empty()) json["defines"] = pass.defines;
  if (pass.groups) json["groups"] = pass.groups->text;
  if (pass.groups_y) json["groups_y"] = pass.groups_y->text;
  if (pass.indirect) json["indirect"] = pass.indirect->name;
  for (const Formula& formula : pass.push) json["push"].push_back(formula.text);
  return json;
}

}  // namespace

std::optional<CustomPasses> read_custom_passes(Fields& variant) {
  const auto passes = variant.take_quietly("passes");
  if (!passes && !variant.take_quietly("kernel")) return std::nullopt;

  static const std::regex constant_id(R"(0|[1-9]\d{0,8})");
  CustomPasses custom;
  for (const auto& [name, node] : macro_members(variant.take("defines")))
    custom.options.push_back("defines." + name);
  for (const auto& [id, node] :
       members_of(variant.take("constants"), constant_id, "a constant_id")) {
    custom.options.push_back("constants." + id);
  }
  std::ranges::sort(custom.options);
  for (const auto& [name, node] : named_members(variant.take("scratch"))) {
    if (custom.scratch.size() == kMostScratch)
      node.fail(fmt::format("is one more than {} scratch buffers", kMostScratch));
    custom.scratch.emplace_back(name, read_formula(node));
  }
  for (const Node& node : at_most(variant.take("zero"), kMostScratch))
    custom.zeroed.push_back(read_buffer_name(node));

  CustomPass inherited{.label = "pass 1", .entry = "main"};
  read_source(variant, inherited);
  if (!variant.take("passes")) custom.passes.push_back(read_pass(variant, inherited));
  // One pass is left for the zeroing.
  for (const Node& node : at_most(passes, kMostPasses - 1)) {
    inherited.label = fmt::format("pass {}", custom.passes.size() + 1);
    custom.passes.push_back(read_listed_pass(node, inherited));
  }
  return custom;
}

Json custom_passes_json(const CustomPasses& custom, const Home& home) {
  Json json;
  for (const auto& [name, bytes] : custom.scratch) json["scratch"][name] = bytes.text;
  for (const BufferName& buffer : custom.zeroed) json["zero"].push_back(buffer.name);
  for (const CustomPass& pass : custom.passes) json["passes"].push_back(pass_json(pass, home));
  return json;
}

}  // namespace gpubench
