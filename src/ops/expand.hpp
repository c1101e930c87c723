#pragma once

#include "ops/description.hpp"

namespace gpubench {

inline const Key<uint32_t> kJobPairs{{
    .name = "job_pairs",
    .help = "the most pairs that a group writes when a tile's pairs are shared out",
    .domain = Whole{.least = 256, .most = 16384, .power_of_two = true},
    .samples = wholes(256, 8192),
    .tunings = wholes(1024, 2048, 4096, 8192, 16384),
}};

// The arguments of any expansion.
std::vector<Argument> plan_pairs(const Description& op, Planner& planner);

void plan_balanced_expand(const Description& op, Planner& planner);

}  // namespace gpubench
