// Which kernel a segmented reduction uses, and how it cuts kernels/segmented/merge_path.glsl's
// path.
#pragma once

#include <cstdint>
#include <string>

#include "ops/description.hpp"
#include "plan/planner.hpp"

namespace gpubench {

inline const Key<bool> kStreams{{
    .name = "streams",
    .help =
        "groups stream through long tiles in place of building trees, which suits short segments",
    .domain = Flag{},
    .tunings = {false, true},
}};

inline const Key<bool> kWalks{{
    .name = "walks",
    .help = "without streams: subgroups combine totals only where a segment ends; suits long ones",
    .domain = Flag{},
    .tunings = {false, true},
}};

inline const Key<uint32_t> kSegmentsPerThread{{
    .name = "segments_per_thread",
    .help = "segments that a streaming thread holds at once",
    .domain = Whole{.least = 1, .most = 32},
    .samples = wholes(1, 16),
    .tunings = wholes(2, 4, 8, 16),
}};

inline const Key<uint32_t> kBlocksPerTile{{
    .name = "blocks_per_tile",
    .help = "the length of a long tile, in blocks of group_size times items_per_thread",
    .domain = Whole{.least = 1, .most = 256},
    .samples = wholes(3),
    .tunings = wholes(2, 4, 8, 16, 32, 64),
}};

struct Tiling {
  std::string source;
  GroupCount tiles;
  bool favours_stored_cuts = false;
  Defines defines;
};

// Settles the kernel's options, defines its macros, and adds to its arguments.
Tiling plan_tiling(const Description& op, Planner& planner, std::vector<Argument>& arguments);

// Of the segments, at the usual sizes.
double mean_length(const Description& op);

}  // namespace gpubench
