#pragma once

#include <cstddef>
#include <span>
#include <vector>

namespace gpubench {

// The rows, in order, that sum up others: one that equals the sum of all the rest, a total with the
// few statistics below it, or subtotals. `tolerance` is relative.
std::vector<size_t> find_totals(std::span<const double> column, double tolerance);

}  // namespace gpubench
