#pragma once

#include <array>
#include <set>
#include <span>
#include <string>

#include "plan/plan.hpp"

namespace gpubench {

// What a SPIR-V entry point needs, once it has been specialized.
struct ShaderInterface {
  std::array<uint64_t, 3> group_size{};
  uint64_t shared_bytes = 0;
  uint64_t constant_bytes = 0;
  std::set<uint32_t> bindings;
  bool asks_lengths = false;
  std::set<std::string> features;  // capabilities and extensions, by their SPIR-V names
};

// Throws InputError if the module is invalid, lacks the kernel's entry point, or uses a resource
// that is no storage buffer of set 0.
ShaderInterface inspect_shader(std::span<const uint32_t> spirv, const Kernel& kernel);

}  // namespace gpubench
