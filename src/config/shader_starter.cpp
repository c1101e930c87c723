#include "config/shader_starter.hpp"

#include <fmt/ranges.h>
#include <re2/re2.h>

#include "base/numeric.hpp"
#include "config/json.hpp"
#include "custom/custom_passes.hpp"
#include "custom/custom_spec.hpp"
#include "model/image.hpp"
#include "support/text.hpp"

namespace gpubench {
namespace {

// The members of a JSON object, one a line.
class Lines {
 public:
  void add(const std::string& key, const std::string& value, std::string_view comment = "") {
    lines_.emplace_back(fmt::format("{}: {}", json_text(key), value), comment);
  }
  void add_object(const std::string& key, const Lines& object, size_t indent) {
    if (!object.empty()) add(key, object.text(indent));
  }
  [[nodiscard]] bool empty() const { return lines_.empty(); }

  [[nodiscard]] std::string text(size_t indent) const {
    std::string text = "{\n";
    for (const auto& line : lines_) {
      text += fmt::format("{:{}}{}{}{}\n", "", indent + 2, line.first,
                          &line == &lines_.back() ? "" : ",",
                          line.second.empty() ? "" : "  // " + printable(line.second));
    }
    return fmt::format("{}{:{}}}}", text, "", indent);
  }

 private:
  std::vector<std::pair<std::string, std::string>> lines_;  // and their comments
};

std::string inline_json(const Json& object) {
  std::vector<std::string> members;
  for (const auto& [key, value] : object.items())
    members.push_back(fmt::format("{}: {}", json_text(key), json_text(value)));
  return fmt::format("{{ {} }}", fmt::join(members, ", "));
}

bool is_plain_name(const std::string& name) {
  static const RE2 identifier(R"([A-Za-z_]\w{0,55})");
  return RE2::FullMatch(name, identifier);
}

std::string key_of(const Resource& resource) {
  const auto name = std::ranges::find_if(resource.names, is_plain_name);
  return name != resource.names.end() ? *name : resource.place();
}

// Integers that were called floats would be checked only within a tolerance. Where no list of types
// fits an element, integers stand for all, and it is checked exactly.
Json type_json(const Resource& resource, uint64_t components) {
  const ScalarType first = resource.element;
  const auto& scalars = resource.element_scalars;
  if (std::ranges::count(scalars, first, &BlockScalar::type) == std::ssize(scalars))
    return first.name();
  const ScalarType bits{ScalarType::Kind::kUnsigned, first.bytes};
  if (components > kMostComponents ||
      resource.bytes % std::max<uint64_t>(resource.element_stride, 1) != 0)
    return bits.name();
  std::vector<std::string> names(components, first.name());
  for (const BlockScalar& scalar : scalars) {
    if (scalar.type.bytes != first.bytes || scalar.offset / first.bytes >= components)
      return bits.name();
    names[scalar.offset / first.bytes] = scalar.type.name();
  }
  return names;
}

// Those of the dispatch that would cover the resource. Layers that are only read suggest none.
size_t dimensions_of(const Resource& resource) {
  if (!resource.has_texels() || resource.is_buffer()) return 1;
  return resource.view == ViewType::k3D || (resource.view != ViewType::k2D && resource.is_written)
             ? 3
             : 2;
}

Json texel_buffer_type(const Resource& resource) {
  const auto stated = std::ranges::find(image_formats(), resource.format, &ImageFormat::name);
  if (stated == image_formats().end()) return {{"type", resource.element.name()}};
  return {{"type", stated->stored.name()}, {"components", stated->channels}};
}

class Starter {
 public:
  explicit Starter(const ShaderInterface& shader)
      : shader_(shader),
        dimensions_(shader.group_size[2] > 1 ? 3 : 1 + size_t{shader.group_size[1] > 1}) {
    for (const Resource& each : shader.resources)
      dimensions_ = std::max(dimensions_, dimensions_of(each));
    for (const auto& [id, constant] : shader.constants)
      dimensions_ = std::max(dimensions_, constant.group_axis.value_or(0) + 1);
    for (const Resource& resource : shader.resources) {
      if (resource.kind == ResourceKind::kUniformBuffer && resource.count == 1 &&
          !resource.scalars.empty()) {
        add_uniforms(resource);
      } else if (resource.kind != ResourceKind::kSampler) {
        add_arrays(resource);
      }
    }
    if (shader.push_constants) add_uniforms(*shader.push_constants);
  }

  [[nodiscard]] std::string workload(const std::string& name, const Kernel& kernel) const {
    constexpr std::array kNumbers{R"({ "size": "2^20" })", R"({ "width": 1920, "height": 1080 })",
                                  R"({ "width": 128, "height": 128, "depth": 128 })"};
    Lines lines;
    lines.add("name", json_text(name));
    lines.add("primitive", R"("custom")");
    const bool writes_layers = std::ranges::any_of(shader_.resources, [](const Resource& each) {
      return each.view > ViewType::k3D && each.is_written;
    });
    lines.add("numbers",
              writes_layers ? R"({ "width": 512, "height": 512, "depth": 6 })"
                            : kNumbers.at(dimensions_ - 1),
              "GUESS; a list is a sweep");
    lines.add_object("buffers", buffers_, 4);
    lines.add_object("images", images_, 4);
    lines.add("check", R"("none")", R"(better: { "against": "VARIANT", "tolerance": 1e-6 })");
    lines.add("variants", fmt::format("[{}]", variant(kernel).text(4)));
    return lines.text(2);
  }

 private:
  [[nodiscard]] std::string element_count() const {
    return dimensions_ == 1
               ? "size"
               : fmt::format("{}", fmt::join(std::span(kExtentKeys).first(dimensions_), " * "));
  }

  [[nodiscard]] Lines variant(const Kernel& kernel) const {
    Lines lines;
    lines.add("variant", R"("mine")");
    lines.add("kernel", json_text(kernel.source));
    if (shader_.entry != "main") lines.add("entry", json_text(shader_.entry));
    if (!kernel.defines.empty()) lines.add("defines", inline_json(kernel.defines));
    Lines constants;
    std::array<std::string, 3> group_size;
    std::ranges::transform(shader_.group_size, group_size.begin(),
                           [](uint64_t size) { return std::to_string(size); });
    for (const auto& [id, constant] : shader_.constants) {
      if (!constant.group_axis) {
        constants.add(std::to_string(id), fmt::to_string(constant.usual), constant.name);
        continue;
      }
      // A shader that leaves its group's size to the host defaults to one thread.
      constexpr std::array<double, 3> kUsualSides{64, 8, 4};
      constants.add(
          std::to_string(id),
          fmt::to_string(constant.usual > 1 ? constant.usual : kUsualSides.at(dimensions_ - 1)),
          "GUESS of the group's size");
      group_size.at(*constant.group_axis) = fmt::format("constants.{}", id);
    }
    lines.add_object("constants", constants, 6);
    lines.add_object("bind", bind_, 6);
    lines.add_object("uniforms", uniforms_, 6);
    for (size_t axis = 0; axis < dimensions_; ++axis) {
      const std::string groups = fmt::format(
          "ceil({} / {})", dimensions_ == 1 ? "size" : kExtentKeys.at(axis), group_size.at(axis));
      lines.add(std::string(kGroupKeys.at(axis)), json_text(groups),
                "GUESS: a thread for each element");
    }
    return lines;
  }

  [[nodiscard]] Json buffer_json(const Resource& resource) const {
    if (resource.has_texels()) {
      Json json = texel_buffer_type(resource);
      json["count"] = element_count();
      return json;
    }
    const uint64_t components = resource.element_stride / resource.element.bytes;
    Json json{{"type", type_json(resource, components)}};
    if (components > 1) json["components"] = components;
    const uint64_t fixed =
        divide_up(resource.bytes, std::max<uint64_t>(components, 1) * resource.element.bytes);
    if (components == 0) {
      json["count"] = fixed;
    } else {
      json["count"] = element_count() + (fixed > 0 ? fmt::format(" + {}", fixed) : "");
    }
    return json;
  }

  [[nodiscard]] static Json image_json(const Resource& resource) {
    constexpr std::array kUsualFormats{"r32ui", "r32i", "rgba8"};
    Json json{{"format", resource.format.empty()
                             ? kUsualFormats.at(static_cast<size_t>(resource.element.kind))
                             : resource.format}};
    for (const std::string_view axis :
         std::span(kExtentKeys).first(resource.view == ViewType::k3D ? 3 : 2))
      json[axis] = axis;
    if (resource.view == ViewType::kCube) json["height"] = "width";
    if (resource.view > ViewType::k3D) json["layers"] = kCubeFaces;
    return json;
  }

  void add_arrays(const Resource& resource) {
    Json json = resource.is_buffer() ? buffer_json(resource) : image_json(resource);
    if (resource.is_written && resource.kind != ResourceKind::kUniformBuffer)
      json["role"] = resource.is_read ? "inout" : "output";
    // Small integers are less likely to be indices past an end.
    if (resource.is_buffer() && resource.is_read && !resource.element.is_float())
      json["fill"] = {{"max", 3}};
    const bool is_named = is_plain_name(key_of(resource)) && taken_.insert(key_of(resource)).second;
    const std::string name = is_named
                                 ? key_of(resource)
                                 : fmt::format("set{}_binding{}", resource.set, resource.binding);
    Json names;
    for (uint32_t element = 0; element < resource.count; ++element) {
      names.push_back(resource.count == 1 ? name : fmt::format("{}_{}", name, element));
      (resource.is_buffer() ? buffers_ : images_)
          .add(names.back(), inline_json(json),
               resource.is_buffer() ? "GUESS" : "GUESS of the size");
    }
    bind_.add(is_named ? name : resource.place(),
              json_text(resource.count == 1 ? names.front() : names));
  }

  void add_uniforms(const Resource& block) {
    const auto add = [&](const std::string& key, std::span<const BlockScalar> scalars) {
      if (std::ranges::none_of(scalars, &BlockScalar::is_used) || !taken_.insert("." + key).second)
        return;
      const auto axes = std::span(kExtentKeys).first(dimensions_);
      const bool is_number = dimensions_ == 1 ? key == "size" : std::ranges::count(axes, key) > 0;
      const std::string type = scalars.front().type.name();
      uniforms_.add(key, json_text(is_number ? std::string_view(key) : kToFillIn),
                    scalars.size() == 1
                        ? type
                        : fmt::format("a list of {}, starting with {}", scalars.size(), type));
    };
    if (block.members.empty()) add(block.place(), block.scalars);
    for (const BlockMember& member : block.members) {
      if (!member.is_struct)
        add(member.path, std::span(block.scalars).subspan(member.first_scalar, member.scalars));
    }
  }

  const ShaderInterface& shader_;
  size_t dimensions_;
  Lines buffers_;
  Lines images_;
  Lines bind_;
  Lines uniforms_;
  std::set<std::string> taken_;  // names of arrays and, after a dot, of uniforms
};

}  // namespace

std::string starter_config(const std::string& name, const Kernel& kernel,
                           const ShaderInterface& shader) {
  return fmt::format(
      "// Replace each {}, and look over each GUESS. docs/any-shader.md has every key.\n"
      "{{\n  \"workloads\": [{}]\n}}\n",
      json_text(kToFillIn), Starter(shader).workload(name, kernel));
}

}  // namespace gpubench
