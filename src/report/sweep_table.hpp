// A sweep of sizes as one table, with the sizes down and the variants across.
#pragma once

#include "report/document.hpp"
#include "results/sweeps.hpp"

namespace gpubench {

// With fewer sizes or more variants, a ranking for each size is easier to read.
bool suits_one_table(const SweepRows& rows);

std::string sweep_title(const SweepRows& rows);

// The table, each crossover, and why a case has no time.
Document sweep_document(const SweepRows& rows);

}  // namespace gpubench
