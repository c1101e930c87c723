#pragma once

#include "custom/custom_passes.hpp"
#include "model/primitive.hpp"

namespace gpubench {

// Throws InputError for a formula that names something unknown.
Variant custom_variant(std::string name, CustomPasses passes, const Primitive& primitive);

}  // namespace gpubench
