#pragma once

#include "ops/description.hpp"

namespace gpubench {

Defines order_defines(bool exclusive, bool backward);

// The tiles that cover a fold's input. They start at a cache line, which may lie before it.
GroupCount aligned_tiles(const Description& op, uint64_t tile);

void plan_single_pass_scan(const Description& op, Planner& planner);

}  // namespace gpubench
