#pragma once

#include "report/findings.hpp"
#include "results/gate.hpp"

namespace gpubench {

// `options` are those of the command that gated, for the advice to repeat.
Findings gate_findings(std::span<const RunResult> runs, const Gate& gate,
                       std::span<const std::string> options);
Json gate_json(std::span<const RunResult> runs, const Gate& gate,
               std::span<const std::string> options);

}  // namespace gpubench
