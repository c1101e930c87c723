#pragma once

#include "gpu/spirv_module.hpp"
#include "model/shader_interface.hpp"

namespace gpubench {

// Compiles a user's kernel, within the usual limits, and reflects it.
ShaderInterface inspect_file(const Kernel& kernel);

// Takes a module from validated_entry. Throws InputError for a resource of a kind that no config
// can give.
ShaderInterface reflect_shader(const Spirv& spirv, const Kernel& kernel);

// The kernel's values for the constants that the shader has, each in its constant's type. Throws
// InputError for one that does not fit.
ConstantBits constant_bits(const Kernel& kernel,
                           const std::map<uint32_t, SpecializationConstant>& constants);

}  // namespace gpubench
