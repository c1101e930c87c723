// Matches what a user's shader needs with what its pass has for it.
#pragma once

#include "execute/block_values.hpp"

namespace gpubench {

struct BoundBuffer {
  BufferId id{};
  std::optional<ImageFormat> texels;  // where it is seen as a texel buffer
};

struct ShaderBinding {
  // For each of the shader's resources: buffers or images of the plan, or a buffer to be made.
  std::vector<std::variant<std::vector<BoundBuffer>, BlockValues>> resources;
  std::optional<BlockValues> push_constants;  // or else they are the pass's arguments, in order
};

// Throws InputError, saying what the shader has and what is on offer.
ShaderBinding bind_shader(const Pass& pass, const ShaderInterface& shader);

// The keys of the pass's "bind" and "uniforms", each with whether it means anything to the shader.
std::map<std::string, bool> key_uses(const Pass& pass, const ShaderInterface& shader);

}  // namespace gpubench
