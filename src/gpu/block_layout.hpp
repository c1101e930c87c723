// Where the scalars of a shader's types lie.
#pragma once

#include <set>

#include <spirv_cross/spirv_cross.hpp>

#include "model/shader_interface.hpp"

namespace gpubench {

// Of the outermost array, or 0 if it has no size.
uint64_t length_of(const spirv_cross::Compiler& module, const spirv_cross::SPIRType& array);

// Of a scalar, a vector or a matrix, or of the first that a struct holds. An address is a u64.
ScalarType scalar_type_of(const spirv_cross::Compiler& module, const spirv_cross::SPIRType& type);

// Without gaps, and no more than 2^31.
uint64_t packed_bytes(const spirv_cross::Compiler& module, const spirv_cross::SPIRType& type);

// Sets the resource's size, scalars, members and element. `used` holds the indices of the members
// that the shader uses, or is null for all.
void describe_block(const spirv_cross::Compiler& module, const spirv_cross::SPIRType& block,
                    const std::set<uint32_t>* used, Resource& resource);

}  // namespace gpubench
