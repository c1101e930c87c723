#pragma once

#include "results/gate.hpp"

namespace gpubench {

// Shell commands that measure the cases that were too noisy for longer, merge them into the new
// result, and gate that with the same `options`. None if no case was too noisy.
std::vector<std::string> remeasuring_commands(std::span<const RunResult> runs, const Gate& gate,
                                              std::span<const std::string> options);

}  // namespace gpubench
