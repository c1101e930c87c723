#pragma once

#include "ops/description.hpp"
#include "ops/merge_path.hpp"

namespace gpubench {

inline const Key<bool> kStoredCuts{{
    .name = "stored_cuts",
    .help = "a first pass finds the tiles' segments, in place of a search in each group",
    .domain = Flag{},
    .tunings = {false, true},
}};

inline const Key<bool> kStoredStarts{{
    .name = "stored_starts",
    .help = "a first pass marks where segments start, in place of a search in each group",
    .domain = Flag{},
    .tunings = {false, true},
}};

inline const Key<bool> kBrackets{{
    .name = "brackets",
    .help = "a group finds its segments roughly and in one step, which suits small inputs",
    .domain = Flag{},
    .tunings = {false, true},
}};

inline const Key<bool> kScansPerSegment{{
    .name = "per_segment",
    .help = "a group for each segment in place of tiles, which is quicker for tiny problems",
    .domain = Flag{},
    .samples = {false},
}};

inline const Key<bool> kReducesPerSegment{{
    .name = "per_segment",
    .help = "a group for each segment, and several for a very long one; suits few or long segments",
    .domain = Flag{},
    .tunings = {false, true},
}};

// Defines the macros of any segmented kernel, and returns its arguments.
std::vector<Argument> plan_segments(const Description& op, Planner& planner);

void plan_segmented_scan(const Description& op, Planner& planner);
void plan_segmented_reduce(const Description& op, Planner& planner);

}  // namespace gpubench
