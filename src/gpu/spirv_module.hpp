// What SPIRV-Tools does to a module: optimizes it, checks it, and cuts it down to one entry point.
#pragma once

#include <map>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "plan/plan.hpp"

namespace gpubench {

using Spirv = std::vector<uint32_t>;
using ConstantBits = std::map<uint32_t, std::vector<uint32_t>>;  // by constant_id

// What `glslc -O` does, less a fault. A built-in kernel also loses its names, and is unrolled
// further.
Spirv optimized(std::span<const uint32_t> spirv, const Kernel& kernel);

// The module's version, as "SPIR-V 1.6", with its capabilities and extensions. It need not be
// valid.
std::set<std::string> declared_features(std::span<const uint32_t> spirv);

// The module with only the kernel's entry point or, if that is empty, the first compute one. Throws
// InputError if there is none such, or if the module is invalid.
Spirv validated_entry(std::span<const uint32_t> spirv, const Kernel& kernel);

// With every specialization constant worked out.
Spirv specialized(const Spirv& spirv, const ConstantBits& constants, const Kernel& kernel);
Spirv without_names(const Spirv& spirv, const Kernel& kernel);

}  // namespace gpubench
