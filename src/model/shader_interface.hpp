// What a user's shader needs, once it has been specialized.
#pragma once

#include <array>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "model/image.hpp"

namespace gpubench {

enum class ResourceKind : uint8_t {
  kStorageBuffer,
  kUniformBuffer,
  kStorageTexelBuffer,
  kUniformTexelBuffer,
  kStorageImage,
  kSampledImage,
  kImageWithSampler,
  kSampler,
  kPushConstants,
};
inline constexpr std::array<std::string_view, 9> kResourceKindNames{
    "a storage buffer",       "a uniform buffer", "a storage texel buffer",
    "a uniform texel buffer", "a storage image",  "a sampled image",
    "a sampled image",        "a sampler",        "a block of push constants"};

struct BlockScalar {
  uint32_t offset = 0;
  ScalarType type;
  bool is_used = true;
};

// A member of a block, at any depth. Its scalars are adjacent among the block's.
struct BlockMember {
  std::string path;  // "light.colour"
  size_t first_scalar = 0;
  size_t scalars = 0;
  bool is_struct = false;
};

struct Resource {
  ResourceKind kind = ResourceKind::kStorageBuffer;
  uint32_t set = 0;
  uint32_t binding = 0;
  uint32_t count = 1;              // of an array of resources
  std::vector<std::string> names;  // of its variables and blocks, the most telling first
  bool is_read = true;
  bool is_written = true;

  uint64_t bytes = 0;  // of a block, less any array that has no size
  std::vector<BlockScalar> scalars;
  std::vector<BlockMember> members;

  ScalarType element;  // of such an array, or of a texel as the shader sees it
  uint64_t element_stride = 0;
  std::vector<BlockScalar> element_scalars;
  ViewType view = ViewType::k2D;  // of an image
  std::string format;             // of its texels, if the shader states it

  [[nodiscard]] bool is_buffer() const { return kind <= ResourceKind::kUniformTexelBuffer; }
  [[nodiscard]] bool has_texels() const {
    return kind >= ResourceKind::kStorageTexelBuffer && kind < ResourceKind::kSampler;
  }
  [[nodiscard]] bool is_texel_buffer() const { return is_buffer() && has_texels(); }
  [[nodiscard]] std::string place() const;  // "SET.BINDING", or "push"
  [[nodiscard]] bool answers_to(std::string_view key) const;
  // a uniform buffer, `Constants`, at set 0, binding 0
  [[nodiscard]] std::string text() const;
};

struct SpecializationConstant {
  std::string name;
  ScalarType type;
  double usual = 0;
  std::optional<size_t> group_axis;  // whose size it is
};

struct ShaderInterface {
  std::string entry;
  std::array<uint64_t, 3> group_size{};
  uint64_t shared_bytes = 0;
  std::vector<Resource> resources;  // that it uses, by set and binding
  std::optional<Resource> push_constants;
  std::map<uint32_t, SpecializationConstant> constants;
  bool asks_lengths = false;
  bool has_loops = false;
  std::set<std::string> features;  // capabilities and extensions, by their SPIR-V names
};

}  // namespace gpubench
