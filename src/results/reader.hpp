#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "results/result.hpp"

namespace gpubench {

// Throws InputError for a file that is truncated, damaged, foreign or of a newer format.
RunResult parse_result(std::string_view text, const std::string& file);
RunResult read_result(const std::string& file);
std::vector<RunResult> read_results(std::span<const std::string> files);

}  // namespace gpubench
