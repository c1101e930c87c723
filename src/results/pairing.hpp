// Which case of a later run stands for which of an earlier one.
#pragma once

#include <vector>

#include "results/result.hpp"

namespace gpubench {

struct CasePair {
  const CaseResult* before = nullptr;  // either is null where its run has no such case
  const CaseResult* now = nullptr;

  [[nodiscard]] const std::string& id() const { return (now != nullptr ? now : before)->id; }
};

// Cases pair by their ids. But `tune` leaves one case of each variant, with other options and so
// another id. A variant's only case therefore takes the place of all its earlier cases of that
// problem, and pairs with the fastest.
std::vector<CasePair> pair_cases(const RunResult& earlier, const RunResult& later);

}  // namespace gpubench
