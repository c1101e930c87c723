#pragma once

#include "custom/custom_passes.hpp"
#include "model/problem.hpp"

namespace gpubench {

void plan_custom(const CustomPasses& custom, const ProblemShape& shape, Planner& planner);

}  // namespace gpubench
