#pragma once

#include "ops/description.hpp"

namespace gpubench {

inline const Key<bool> kByRows{{
    .name = "by_rows",
    .help = "each thread fills its own inputs' slots; best when per_item is small",
    .domain = Flag{},
    .tunings = {false, true},
}};

// Defines the macros of kernels/append/slots.glsl, and returns the arguments of any append.
std::vector<Argument> plan_slots(const Description& op, Planner& planner);

void plan_tiled_append(const Description& op, Planner& planner);

}  // namespace gpubench
