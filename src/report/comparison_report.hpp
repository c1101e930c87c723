#pragma once

#include <span>

#include "config/json.hpp"
#include "report/document.hpp"
#include "results/gate.hpp"

namespace gpubench {

Document comparison_document(std::span<const RunResult> runs, const Comparison& comparison);
Json comparison_json(std::span<const RunResult> runs, const Comparison& comparison);

Document gate_document(std::span<const RunResult> runs, const Gate& gate);
Json gate_json(std::span<const RunResult> runs, const Gate& gate);

}  // namespace gpubench
