// The checks on a user's kernel before a driver sees it.
#pragma once

#include "gpu/adapter.hpp"
#include "gpu/shader_interface.hpp"

namespace gpubench {

// Throws InputError where the kernel breaks the contract, and Unsupported where it asks for more
// than this device has.
void admit_kernel(const Kernel& kernel, const BindingLayout& layout, const ShaderInterface& needs,
                  const Adapter& adapter);

// Whether the kernel uses subgroups in a group that can be made of whole ones.
bool fills_subgroups(const ShaderInterface& needs, uint32_t lanes);

}  // namespace gpubench
