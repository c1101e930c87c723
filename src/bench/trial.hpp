// Keeps slow cases from tripping a driver's watchdog.
#pragma once

#include <optional>

#include "bench/case_set.hpp"

namespace gpubench {

// Whether the problem is large enough that one run of a slow variant might trip a watchdog.
bool needs_trial(const ProblemShape& shape);

// Skips the cases that take over `limit_ns` on a smaller problem already. A user's kernel may be
// written for its config's size alone, so it gets no trial outside the sweep of `verify`.
void skip_by_trial(CaseSet& case_set, Device& device, std::optional<double> limit_ns);

// Skips the large cases whose checked run took over `limit_ns`, before they run many times more.
void skip_by_first_run(CaseSet& case_set, std::optional<double> limit_ns);

}  // namespace gpubench
