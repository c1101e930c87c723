#include "execute/shader_binding.hpp"

#include <algorithm>

#include <fmt/ranges.h>

#include "base/numeric.hpp"
#include "support/text.hpp"

namespace gpubench {
namespace {

// The format that the shader states, or else one that has the buffer's type and components.
std::optional<ImageFormat> texel_format(const Resource& resource, const NamedBuffer& buffer) {
  for (const ImageFormat& format : image_formats()) {
    const bool is_own = format.stored == buffer.scalar.value_or(resource.element) &&
                        format.channels == buffer.components &&
                        format.kind_in_shader() == resource.element.kind;
    if (resource.format.empty() ? is_own : resource.format == format.name()) return format;
  }
  return std::nullopt;
}

class Binder {
 public:
  Binder(const Pass& pass, const ShaderInterface& shader)
      : pass_(pass), supply_(*pass.supply), shader_(shader), source_(pass.kernel.source) {}

  [[nodiscard]] ShaderBinding bind() const {
    ShaderBinding binding;
    for (const Resource& resource : shader_.resources) {
      std::vector<NamedBuffer> buffers = named_for(resource);
      if (buffers.empty() && takes_values(resource)) {
        binding.resources.emplace_back(block_values(resource, supply_, source_));
        continue;
      }
      if (buffers.empty()) buffers = {default_for(resource)};
      binding.resources.emplace_back(checked(resource, buffers));
    }
    if (shader_.push_constants) binding.push_constants = push_values(*shader_.push_constants);
    return binding;
  }

 private:
  [[nodiscard]] std::vector<NamedBuffer> named_for(const Resource& resource) const {
    for (const auto& [key, buffers] : supply_.bind) {
      if (resource.answers_to(key)) return buffers;
    }
    return {};
  }

  // Some compilers keep a shader's parameters in a storage buffer.
  [[nodiscard]] bool takes_values(const Resource& resource) const {
    const auto names_it = [&](const auto& entry) { return resource.answers_to(entry.first); };
    return resource.count == 1 && (resource.kind == ResourceKind::kUniformBuffer ||
                                   (resource.kind == ResourceKind::kStorageBuffer &&
                                    std::ranges::any_of(supply_.uniforms, names_it)));
  }

  [[nodiscard]] bool is_bound_by_name(const NamedBuffer& buffer) const {
    return std::ranges::any_of(shader_.resources, [&](const Resource& resource) {
      return resource.kind != ResourceKind::kSampler &&
             std::ranges::count(named_for(resource), buffer.name, &NamedBuffer::name) > 0;
    });
  }

  [[nodiscard]] NamedBuffer default_for(const Resource& resource) const {
    for (const NamedBuffer& buffer : supply_.buffers) {
      if (resource.kind == ResourceKind::kSampler
              ? buffer.image.has_value()
              : resource.set == 0 && buffer.binding == resource.binding &&
                    resource.is_buffer() != buffer.image.has_value() && !is_bound_by_name(buffer))
        return buffer;
    }
    std::vector<std::string> needs;
    needs.reserve(shader_.resources.size());
    for (const Resource& each : shader_.resources) needs.push_back("\n  " + each.text());
    std::vector<std::string> offers;
    for (const NamedBuffer& buffer : supply_.buffers) {
      if (!buffer.binding) continue;
      offers.push_back(fmt::format("\n  {} `{}`, by default at set 0, binding {}",
                                   buffer.image ? "the image" : "the buffer", buffer.name,
                                   *buffer.binding));
    }
    throw InputError(
        "{}: {}, is not bound; add \"bind\": {{\"{}\": NAME}}\nThe shader uses:{}\nOn offer, with "
        "any "
        "that you add to \"scratch\":{}",
        source_, resource.text(),
        resource.names.empty() ? resource.place() : printable(resource.names.front()),
        fmt::join(needs, ""), fmt::join(offers, ""));
  }

  // What the resource would have to be given in place of the buffer, or nothing.
  [[nodiscard]] static std::string misfit(const Resource& resource, const NamedBuffer& buffer) {
    if (resource.is_buffer() == buffer.image.has_value())
      return resource.is_buffer() ? "a buffer" : "an image";
    if (resource.kind == ResourceKind::kUniformBuffer && buffer.bytes < resource.bytes)
      return fmt::format("at least {} bytes", resource.bytes);
    if (!resource.has_texels()) return "";
    constexpr std::array kViews{"a 2D image", R"(an image with a "depth")",
                                R"(an image with "layers")", R"(a square image with 6 "layers")"};
    if (buffer.image && !buffer.image->has_view(resource.view))
      return kViews.at(static_cast<size_t>(resource.view));
    const auto format = buffer.image ? buffer.image->format : texel_format(resource, buffer);
    if (!resource.format.empty()) {
      if (!format) return fmt::format("the format {}, which gpubench lacks", resource.format);
      if (resource.format != format->name()) return "the format " + resource.format;
    }
    if (format && resource.element.kind == format->kind_in_shader()) return "";
    constexpr std::array kKinds{"unsigned integers", "signed integers",
                                "floats, or normalized u8 or u16"};
    return fmt::format("1, 2 or 4 components that are {}, of up to 32 bits",
                       kKinds.at(static_cast<size_t>(resource.element.kind)));
  }

  [[nodiscard]] std::vector<BoundBuffer> checked(const Resource& resource,
                                                 const std::vector<NamedBuffer>& buffers) const {
    if (buffers.size() != resource.count) {
      throw InputError(R"({}: {}, takes a list of {} in "bind", and got {})", source_,
                       resource.text(), resource.count, buffers.size());
    }
    std::vector<BoundBuffer> bound;
    for (const NamedBuffer& buffer : buffers) {
      if (const std::string wanted = misfit(resource, buffer); !wanted.empty()) {
        throw InputError(
            "{}: {}, is bound to `{}`{}; expected {}", source_, resource.text(), buffer.name,
            buffer.image ? ", an image of " + buffer.image->format.name() : "", wanted);
      }
      bound.push_back(
          {buffer.id, resource.is_texel_buffer() ? texel_format(resource, buffer) : std::nullopt});
    }
    return bound;
  }

  [[nodiscard]] std::optional<BlockValues> push_values(const Resource& block) const {
    const auto names_it = [&](const auto& entry) { return is_key_of(block, entry.first); };
    if (pass_.arguments.empty() || std::ranges::any_of(supply_.uniforms, names_it))
      return block_values(block, supply_, source_);
    if (block.bytes > pass_.arguments.size() * kWordBytes) {
      throw InputError(
          R"({}: declares {} bytes of push constants, and its pass gives {}; name them in "uniforms")",
          source_, block.bytes, pass_.arguments.size() * kWordBytes);
    }
    return std::nullopt;
  }

  const Pass& pass_;
  const ShaderSupply& supply_;
  const ShaderInterface& shader_;
  const std::string& source_;
};

}  // namespace

ShaderBinding bind_shader(const Pass& pass, const ShaderInterface& shader) {
  return Binder(pass, shader).bind();
}

std::map<std::string, bool> key_uses(const Pass& pass, const ShaderInterface& shader) {
  std::vector<Resource> resources = shader.resources;
  if (shader.push_constants) resources.push_back(*shader.push_constants);
  std::map<std::string, bool> uses;
  for (const auto& entry : pass.supply->bind) {
    uses["bind." + entry.first] = std::ranges::any_of(
        resources, [&](const Resource& each) { return each.answers_to(entry.first); });
  }
  for (const auto& entry : pass.supply->uniforms) {
    uses["uniforms." + entry.first] = std::ranges::any_of(
        resources, [&](const Resource& each) { return is_key_of(each, entry.first); });
  }
  for (const auto& [id, value] : pass.kernel.specialization)
    uses[fmt::format("constants.{}", id)] = shader.constants.contains(id);
  return uses;
}

}  // namespace gpubench
