#pragma once

#include <span>
#include <string>

#include "model/primitive.hpp"
#include "results/result.hpp"

namespace gpubench {

// One page that holds its data, its scripts and the chart library, and so works offline.
std::string html_report(std::span<const RunResult> runs, const Catalogue& catalogue);

}  // namespace gpubench
