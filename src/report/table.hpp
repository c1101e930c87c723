#pragma once

#include <string>

#include "model/primitive.hpp"
#include "results/result.hpp"

namespace gpubench {

struct TableStyle {
  bool colour = false;
  bool ranks_each_size = false;  // or else a sweep of sizes is one table
};

// For each problem, its variants ranked, in 100 columns.
std::string result_table(const RunResult& result, const Catalogue& catalogue, TableStyle style);

}  // namespace gpubench
