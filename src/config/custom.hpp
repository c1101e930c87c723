// A user's own variant in a config, read and written.
#pragma once

#include "config/fields.hpp"
#include "config/values.hpp"
#include "custom/custom_variant.hpp"

namespace gpubench {

// Nothing if the variant's object names no kernel. The values of its options are left for a sweep.
std::optional<CustomPasses> read_custom_passes(Fields& variant);

Json custom_passes_json(const CustomPasses& custom, const Home& home);

}  // namespace gpubench
