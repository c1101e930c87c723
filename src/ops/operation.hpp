// The tuned variants: what the library ships, and the benchmark times.
#pragma once

#include "ops/description.hpp"

namespace gpubench {

Parameters options_of(Operation operation);

// Throws Unsupported where the device cannot run it.
void plan_operation(const Description& op, Planner& planner);

}  // namespace gpubench
