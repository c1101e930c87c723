// A user's SPIR-V, checked and cut down to one entry point.
#pragma once

#include <functional>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "plan/plan.hpp"

namespace gpubench {

using Spirv = std::vector<uint32_t>;
using ConstantBits = std::map<uint32_t, std::vector<uint32_t>>;  // by constant_id

// Stops at an instruction whose length is impossible.
void for_each_instruction(
    std::span<const uint32_t> spirv,
    const std::function<void(uint32_t opcode, std::span<const uint32_t> operands)>& visit);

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
