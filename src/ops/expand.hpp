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

inline const Key<uint32_t> kOwnPairs{{
    .name = "own_pairs",
    .help = "the most pairs that a tile, or a subgroup (at most 32768), writes itself; more are "
            "shared out",
    .domain = Whole{.least = 256, .most = 1 << 18, .power_of_two = true},
    .samples = wholes(256),
    .tunings = wholes(8192, 16384, 32768, 65536),
}};

inline const Key<uint32_t> kStandbyGroups{{
    .name = "standby_groups",
    .help = "the most groups that stand by for pairs that are shared out",
    .domain = Whole{.least = 1, .most = 1 << 20},
    .samples = wholes(3),
    .tunings = wholes(256, 512, 1024, 2048, 4096),
}};

inline const Key<bool> kOnePass{{
    .name = "one_pass",
    .help = "with few tiles, run the standby groups in the tiles' dispatch, not in a second pass",
    .domain = Flag{},
    .tunings = {false, true},
}};

inline const Key<bool> kAllPost{{
    .name = "all_post",
    .help = "leave all pairs to the second pass; quicker when most tiles have more than own_pairs",
    .domain = Flag{},
    .tunings = {false, true},
}};

// Defines the macros of kernels/expand/parent_index.glsl.
void plan_parent_index(Planner& planner, uint64_t most_parents, uint64_t window);

// The arguments of any expansion.
std::vector<Argument> plan_pairs(const Description& op, Planner& planner);

void plan_balanced_expand(const Description& op, Planner& planner);

}  // namespace gpubench
