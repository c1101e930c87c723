#pragma once

#include <string>

#include "model/primitive.hpp"
#include "results/result.hpp"

namespace gpubench {

// The three for dashboards hold only the cases with a time, since a zero would read as a huge win,
// and throw InputError if there are none.
std::string export_google_benchmark(const RunResult& result, bool repetitions);
std::string export_github_action(const RunResult& result);
std::string export_bencher(const RunResult& result);

// These hold every case.
std::string export_csv(const RunResult& result);
std::string export_junit(const RunResult& result);
std::string export_markdown(const RunResult& result, const Catalogue& catalogue);

}  // namespace gpubench
