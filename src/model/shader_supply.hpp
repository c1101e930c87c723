// What a plan has for a user's shader. It is matched with the shader's needs once that is compiled.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "model/image.hpp"
#include "plan/plan.hpp"

namespace gpubench {

using Variables = std::map<std::string, double, std::less<>>;

struct NamedBuffer {
  std::string name;
  BufferId id{};
  uint64_t bytes = 0;
  std::optional<uint32_t> binding;  // in set 0, unless the config binds it elsewhere
  std::optional<ImageShape> image;
  std::optional<ScalarType> scalar;  // scratch has none
  uint32_t components = 1;
};

// A buffer stands for its address.
using UniformValue = std::variant<double, BufferId, RunNumber>;

struct ShaderSupply {
  std::vector<NamedBuffer> buffers;
  // The keys of both are names from the shader, or "SET.BINDING".
  std::map<std::string, std::vector<NamedBuffer>> bind;
  std::map<std::string, std::vector<UniformValue>> uniforms;
  Variables variables;  // each fills a member of its name that `uniforms` leaves out
};

}  // namespace gpubench
