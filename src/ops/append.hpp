#pragma once

#include "ops/description.hpp"

namespace gpubench {

inline const Key<bool> kWideAtomic{{
    .name = "wide_atomic",
    .help = "unordered tiles count themselves in a 64-bit atomic, which saves a pass",
    .domain = Flag{},
    .samples = {false},
}};

// Defines the macros of kernels/append/slots.glsl, and returns the arguments of any append.
std::vector<Argument> plan_slots(const Description& op, Planner& planner);

void plan_tiled_append(const Description& op, Planner& planner);

}  // namespace gpubench
