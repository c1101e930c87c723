#pragma once

#include "bench/contest.hpp"
#include "measure/stopwatch.hpp"

namespace gpubench {

// Whether the problem is large enough that one run of a slow variant might trip a watchdog.
bool needs_trial(const ProblemShape& shape);

// Skips the cases whose one run would take over `limit_ns`, judged from smaller problems.
void skip_overlong_cases(Contest& contest, Device& device, Stopwatch& stopwatch, double limit_ns);

}  // namespace gpubench
