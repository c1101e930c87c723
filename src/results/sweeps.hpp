// Finds the problems that differ only in size, and where one variant overtakes another.
#pragma once

#include <map>
#include <span>
#include <string>
#include <vector>

#include "model/primitive.hpp"
#include "results/ranking.hpp"

namespace gpubench {

// "2^20" or "1,000,003"
std::string size_text(uint64_t size);

struct SweepPlace {
  std::string title;  // of the problem: "prefix: size=2^20, type=f32"
  std::string sweep;  // the same, without what changes from row to row
  std::string axis;   // what that is: "size", or "height, width"
  std::string size;   // its value here
  double position = 0;
};

class SweepIndex {
 public:
  // The cases may come from several runs.
  SweepIndex(std::span<const CaseResult* const> cases, const Catalogue& catalogue);

  [[nodiscard]] const SweepPlace& place_of(const CaseResult& result) const {
    return places_.at({result.primitive, result.problem});
  }

 private:
  std::map<std::pair<std::string, std::string>, SweepPlace> places_;
};

struct SweepRow {
  SweepPlace place;
  Ranking ranking;

  [[nodiscard]] const RankedCase* find(std::string_view label) const;
};

// From the smallest size to the largest. A problem that has no other sizes is a sweep of one row.
using SweepRows = std::vector<SweepRow>;

std::vector<SweepRows> sweeps_of(std::span<const CaseResult> cases, const Catalogue& catalogue);

// In the order of the run.
std::vector<std::string> labels_of(const SweepRows& rows);

// A stretch of rows in which a variant is ahead of others.
struct Crossover {
  size_t first_row = 0;
  std::optional<size_t> last_row;  // unless the others never take the lead again
  bool has_ties = false;
  std::string winner;
  std::vector<std::string> losers;
};

// To beat a variant is to be faster, with intervals that do not overlap. A lead at the smallest
// sizes is left out if it is lost, since the next stretch implies it.
std::vector<Crossover> crossovers_of(const SweepRows& rows);

}  // namespace gpubench
