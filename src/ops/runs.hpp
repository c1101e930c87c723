#pragma once

#include "ops/description.hpp"

namespace gpubench {

// Defines the macros of any kernel that finds runs, and returns its arguments.
std::vector<Argument> plan_runs(const Description& op, Planner& planner);

void plan_single_pass_runs(const Description& op, Planner& planner);

}  // namespace gpubench
