// The checks on a user's kernel before a driver sees it.
#pragma once

#include "gpu/adapter.hpp"

namespace gpubench {

// Both throw Unsupported where the kernel asks for more than this device has.
void admit_features(const Kernel& kernel, const std::set<std::string>& features,
                    const Adapter& adapter);
void admit_shader(const Kernel& kernel, const ShaderInterface& needs, const Adapter& adapter);

// Whether the kernel uses subgroups in a group that can be made of whole ones.
bool fills_subgroups(const ShaderInterface& needs, uint32_t lanes);

// Throws Unsupported, for a kernel that needs full subgroups and whose groups do not make them.
[[noreturn]] void refuse_partial_subgroups(const Kernel& kernel, const ShaderInterface& needs,
                                           const Adapter& adapter);

}  // namespace gpubench
