#include "datafile/totals.hpp"

#include <algorithm>
#include <cmath>

namespace gpubench {
namespace {

struct Sum {
  double value = 0;
  size_t terms = 0;  // other than zero

  void add(double term) {
    value += term;
    terms += static_cast<size_t>(term != 0);
  }
};

}  // namespace

std::vector<size_t> find_totals(std::span<const double> column, double tolerance) {
  constexpr size_t kMostSummaryRows = 5;
  const auto equals = [&](size_t row, double sum) {
    return std::isnormal(sum) && std::abs(column[row] - sum) <= tolerance * std::abs(sum);
  };
  Sum all;
  Sum group;
  std::vector<size_t> subtotals;
  std::vector<size_t> summary;
  for (size_t row = 0; row < column.size(); ++row) {
    const bool is_near_end = row + kMostSummaryRows >= column.size();
    if (!summary.empty() || (is_near_end && all.terms >= 4 && equals(row, all.value)))
      summary.push_back(row);
    all.add(column[row]);
    if (group.terms >= 2 && equals(row, group.value)) {
      subtotals.push_back(row);
      group = {};
    } else {
      group.add(column[row]);
    }
  }
  if (all.terms < 3) return {};
  const size_t last = column.size() - 1;
  // A grand total counts each row a third time.
  if (subtotals.size() >= 2 && subtotals.back() + 1 == last && equals(last, all.value / 3))
    subtotals.push_back(last);
  if (subtotals.size() >= 2 && subtotals.back() == last) return subtotals;
  // Among many rows of both signs some row would match by chance, so only these three may.
  const size_t largest = std::ranges::max_element(column) - column.begin();
  for (const size_t row : {last, size_t{0}, largest}) {
    if (equals(row, all.value - column[row])) return {row};
  }
  return summary;
}

}  // namespace gpubench
