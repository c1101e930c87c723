#pragma once

#include "model/primitive.hpp"

namespace gpubench {

Primitive histogram_primitive();
std::vector<Variant> histogram_variants();

}  // namespace gpubench
