#pragma once

#include <string>

#include "results/result.hpp"

namespace gpubench {

// For each variant of a conformance sweep: how many cases passed, failed and were skipped, and why.
std::string conformance_matrix(const RunResult& result, bool colour);

}  // namespace gpubench
