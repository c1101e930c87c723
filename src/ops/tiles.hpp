// The host's side of kernels/dispatch/tiles.glsl.
#pragma once

#include <vector>

#include "ops/description.hpp"
#include "ops/tuning.hpp"
#include "plan/options.hpp"

namespace gpubench {

inline const Key<bool> kTickets{{
    .name = "tickets",
    .help = "groups draw their tiles from a counter, for devices that start them out of order",
    .domain = Flag{},
    .tunings = {false, true},
}};

inline const Key<bool> kWideAtomic{{
    .name = "wide_atomic",
    .help =
        "tiles use 64-bit atomics, which speeds up look-back and saves an unordered append a pass",
    .domain = Flag{},
    .samples = {false},
}};

inline const Key<uint32_t> kLoopingGroups{{
    .name = "looping_groups",
    .help = "with a count on the device: the most groups, which loop over any further tiles",
    .domain = Whole{.least = 1, .most = 1 << 20},
    .samples = wholes(3),
}};

// `own`, between the options that every tuned variant has.
Parameters with_tile_options(const Parameters& own);

// Settles "wide_atomic", and defines its macro.
bool plan_wide_atomic(Planner& planner);

// A tile publishes nothing if its index, masked by this, is 1.
Argument withhold_mask(const Planner& planner);

// Subgroups that look back side by side, where tiles finish all at once.
inline constexpr uint64_t kReaders = 8;

enum class TileOrder : uint8_t {
  kAny,
  kOwnLookBack,  // tiles wait for earlier ones by the kernel's own means
  kLookBack,
  kGathers,      // a tile reads all earlier slots at once, and there is a group for every tile
  kLastGathers,  // the same, but only the last tile does, by its own means
};

// Dispatches a kernel whose groups take so many tiles. It sets the pass's groups. Passes without
// the library's look-back may share a line of state, as their argument "tile_states".
void dispatch_tiles(const Description& op, Planner& planner, PassSpec pass, GroupCount tiles,
                    TileOrder order);

// For a kernel that strides through its work: no more groups than dispatch_tiles would launch.
GroupCount within_looping_groups(const Description& op, Planner& planner, GroupCount groups,
                                 uint64_t steps_per_turn);

// Whether lanes that part are sure to meet again even where their subgroup goes its own way.
bool lanes_meet_again(const Planner& planner);

}  // namespace gpubench
