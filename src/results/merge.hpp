#pragma once

#include <filesystem>
#include <span>

#include "results/result.hpp"

namespace gpubench {

// One result, to be stored in `folder`, in which the cases of later runs replace those with the
// same id. Throws InputError unless the runs measured one device in one way.
RunResult merge_results(std::span<const RunResult> runs, const std::filesystem::path& folder);

}  // namespace gpubench
