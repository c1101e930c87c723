#pragma once

#include <span>
#include <vector>

#include "results/result.hpp"

namespace gpubench {

struct RankedCase {
  const CaseResult* result = nullptr;
  size_t rank = 0;  // from 1; 0 for a case without a time
  bool tied = false;

  // "2", "=2" for a tie, or nothing.
  [[nodiscard]] std::string rank_text() const;
};

using Ranking = std::vector<RankedCase>;

// A ranking for each problem, in the order of the run, with the fastest case first. A case whose
// interval overlaps that of the case leading its rank shares that rank.
std::vector<Ranking> rank_by_problem(std::span<const CaseResult> cases);

}  // namespace gpubench
