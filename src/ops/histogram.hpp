#pragma once

#include "ops/description.hpp"
#include "ops/tuning.hpp"

namespace gpubench {

inline const Key<bool> kCaches{{
    .name = "caches",
    .help = "groups cache some bins and update the rest in the buffer, which suits very many bins",
    .domain = Flag{},
    .tunings = {false, true},
}};

inline const Key<uint32_t> kParts{{
    .name = "parts",
    .help = "with caches: passes over the input, each of which counts a part of the bins",
    .domain = Whole{.least = 1, .most = 16},
    .samples = wholes(3),
    .tunings = wholes(1, 2, 4, 8),
}};

inline const Key<uint32_t> kWindowBins{{
    .name = "window_bins",
    .help = "without caches: the most bins that a group counts; other groups read the input again",
    .domain = Whole{.least = 32, .most = 1 << 14},
    .samples = wholes(100),
}};

inline const Key<bool> kFollows{{
    .name = "follows",
    .help =
        "with several windows: if a sample shows the inputs nearly in order, they are read once",
    .domain = Flag{},
    .tunings = {false, true},
}};

// Defines the macros of kernels/histogram/tally.glsl for so many bins.
void plan_tally(const Description& op, Planner& planner, uint64_t bins);

// How many groups should share the input, where so many sets of them run side by side.
uint32_t streams_for(const Planner& planner, TileShape tile, uint64_t windows = 1);

// The groups of kernels/histogram/stream_keys.glsl.
GroupCount streaming_groups(const Description& op, Planner& planner, TileShape tile,
                            uint64_t key_bytes, uint32_t streams);

// Zeroes the target, and returns the arguments of any kernel that adds to it.
std::vector<Argument> plan_empty_histogram(const Description& op, Planner& planner);

void plan_histogram(const Description& op, Planner& planner);

}  // namespace gpubench
