#pragma once

#include <string>

#include "results/result.hpp"

namespace gpubench {

// For each workload, its variants ranked, in 100 columns.
std::string result_table(const RunResult& result, bool colour);

}  // namespace gpubench
