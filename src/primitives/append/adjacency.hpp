#pragma once

#include "primitives/append/problem.hpp"

namespace gpubench {

// Checks that the slots of each kept input lie together. The first `written` slots are known to
// hold kept values. With `is_cut`, the capacity may have cut the last input's slots short.
Fault check_adjacency(Outputs& outputs, SlotRule rule, uint64_t written, bool is_cut);

}  // namespace gpubench
