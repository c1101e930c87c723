#pragma once

#include "primitives/append/problem.hpp"

namespace gpubench {

// How many slots hold this output.
using SlotsOf = std::function<uint32_t(uint32_t output)>;

// Checks that the slots of each kept input lie together. The first `written` slots are known to
// hold kept values. With `is_cut`, the capacity may have cut the last input's slots short.
Fault check_adjacency(Outputs& outputs, const SlotsOf& slots_of, uint64_t written, bool is_cut);

}  // namespace gpubench
