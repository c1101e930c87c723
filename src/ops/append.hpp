#pragma once

#include "ops/description.hpp"

namespace gpubench {

inline const Key<bool> kByRows{{
    .name = "by_rows",
    .help = "with per_item: threads write their own inputs' slots, which suits a few each",
    .domain = Flag{},
    .tunings = {false, true},
}};

// Defines the macros of kernels/append/slots.glsl, and returns the arguments of any append.
std::vector<Argument> plan_slots(const Description& op, Planner& planner);

void plan_tiled_append(const Description& op, Planner& planner);

}  // namespace gpubench
