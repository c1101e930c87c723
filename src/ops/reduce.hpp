#pragma once

#include "ops/description.hpp"

namespace gpubench {

inline const Key<uint32_t> kMaxGroups{{
    .name = "max_groups",
    .help = "groups that stride over the input",
    .domain = Whole{.least = 1, .most = 1 << 20},
    .samples = wholes(1, 7),
    .tunings = wholes(64, 128, 256, 512, 1024, 2048, 8192),
}};

// At most "max_groups" groups, each taking every so many tiles in turn.
GroupCount striding_groups(const Description& op, Planner& planner, uint64_t tile,
                           uint64_t loops_per_tile, uint32_t preferred);

void plan_single_pass_reduce(const Description& op, Planner& planner);

}  // namespace gpubench
