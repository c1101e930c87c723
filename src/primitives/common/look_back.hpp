// The host's side of kernels/common/tile_order.glsl.
#pragma once

#include <vector>

#include "model/options.hpp"
#include "model/planner.hpp"

namespace gpubench {

inline const Key<bool> kTickets{{
    .name = "tickets",
    .help = "groups draw their tiles from a counter, for devices that start them out of order",
    .domain = Flag{},
    .tunings = {false, true},
}};

// Allocates the look-back's slots, and returns `arguments` with those that it needs.
std::vector<Argument> with_look_back(Planner& planner, uint64_t tiles,
                                     std::vector<Argument> arguments);

}  // namespace gpubench
