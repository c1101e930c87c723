#pragma once

#include "custom/custom_passes.hpp"

namespace gpubench {

// Tells the planner, for `verify`, the sizes at which the passes' "groups" formulas suggest that a
// tile, a level or a stride ends.
void guess_tiles(const CustomPasses& custom, const Variables& variables, Planner& planner);

}  // namespace gpubench
