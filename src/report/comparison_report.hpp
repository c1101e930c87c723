#pragma once

#include "report/findings.hpp"

namespace gpubench {

Findings comparison_findings(std::span<const RunResult> runs, const Comparison& comparison);
Json comparison_json(std::span<const RunResult> runs, const Comparison& comparison);

}  // namespace gpubench
