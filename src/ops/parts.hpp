// The host's side of kernels/expand/parts.glsl.
#pragma once

#include "ops/tuning.hpp"

namespace gpubench {

inline const Key<bool> kBySubgroups{{
    .name = "by_subgroups",
    .help = "each subgroup writes its own inputs' outputs, whatever the other options ask; best "
            "when inputs have few each",
    .domain = Flag{},
    .tunings = {false, true},
}};

// The kernels hold a position in 16 bits.
inline constexpr uint64_t kMostPartOutputs = 1 << 15;

// Settles "by_subgroups", whose default also needs a device that suits it.
bool plan_by_subgroups(Planner& planner, bool suits_input);

// As plan_tile, for a tile that has a part for each subgroup.
TileShape plan_parts(Planner& planner, TileShape preferred);

}  // namespace gpubench
