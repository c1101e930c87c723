// Sets the cases of several runs beside those of the first.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "model/primitive.hpp"
#include "results/ranking.hpp"
#include "results/result.hpp"

namespace gpubench {

// One time over another, with its 95% interval.
struct Ratio {
  double value = 1;
  double low = 1;
  double high = 1;
};

struct Match {
  std::string name;                          // an id, or a problem where best variants are compared
  std::vector<const CaseResult*> cases;      // for each run; null where it lacks the same work
  std::vector<std::optional<Ratio>> ratios;  // to the first run's time
  // Beside a peer, for a short case: the same with each run's empty launch taken off.
  std::vector<std::optional<double>> ratios_after_launch;
};

struct Unmatched {
  std::string name;
  std::string why;
};

// Something about the runs themselves that is not the same in all.
struct Difference {
  std::string what;
  std::vector<std::string> values;  // for each run
};

struct Winners {
  std::string problem;
  std::vector<std::vector<std::string>>
      labels;  // for each run: the fastest, and those tied with it
};

struct Comparison {
  bool best_variants = false;  // a peer's variants are not ours, so the fastest of each meet
  std::vector<Difference> differences;
  std::vector<Match> matches;
  std::vector<Unmatched> unmatched;
  std::vector<Winners> winners;
  // Over the cases that every run timed, so that the means can be compared with one another.
  size_t in_all = 0;
  std::vector<double> geometric_means;
};

// "A", "B", ... "Z", "27", ...
std::string run_letter(size_t index);

// The value of one key of "measure", or "unset".
std::string measure_text(const RunResult& run, std::string_view name);

// Throws InputError if the times of the two runs mean different things.
void require_same_method(const RunResult& first, const RunResult& second);

std::vector<Difference> differences_between(std::span<const RunResult> runs);

// Throws InputError if no case of the first run has a match.
Comparison compare_runs(std::span<const RunResult> runs, const Catalogue& catalogue);

}  // namespace gpubench
