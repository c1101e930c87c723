#include "results/comparison.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <set>
#include <unordered_map>

#include <fmt/ranges.h>

#include "measure/policy.hpp"
#include "results/pairing.hpp"
#include "results/work.hpp"

namespace gpubench {
namespace {

// The same thing in each run, by name, in order of first appearance.
template <class T>
class Alignment {
 public:
  explicit Alignment(size_t runs) : runs_(runs) {}

  T& at(const std::string& key, size_t run) {
    const auto [entry, is_new] = indices_.try_emplace(key, rows.size());
    if (is_new) rows.emplace_back(key, std::vector<T>(runs_));
    return rows[entry->second].second[run];
  }

  std::vector<std::pair<std::string, std::vector<T>>> rows;

 private:
  size_t runs_;
  std::unordered_map<std::string, size_t> indices_;
};

std::optional<Ratio> ratio_of(const CaseResult* result, const CaseResult& base) {
  if (result == nullptr || !result->timing || !base.timing) return std::nullopt;
  const Summary& above = result->timing->summary;
  const Summary& below = base.timing->summary;
  const double value = above.median_ns / below.median_ns;
  const double factor =
      1 + std::hypot(above.margin_ns() / above.median_ns, below.margin_ns() / below.median_ns);
  return Ratio{value, value / factor, value * factor};
}

// What a case adds to an empty launch, where that is a tenth or more of its time.
std::optional<double> ratio_after_launch(const Match& match, std::span<const RunResult> runs,
                                         size_t run) {
  constexpr double kShortInLaunches = 10;
  const auto launch_ns = [&](size_t index) { return runs[index].empty_dispatch_ns.value_or(0); };
  const auto added_ns = [&](size_t index) {
    return match.cases[index]->median_ns().value_or(0) - launch_ns(index);
  };
  if (!match.ratios[run] || launch_ns(run) == 0 || std::min(added_ns(0), added_ns(run)) <= 0 ||
      added_ns(0) > (kShortInLaunches - 1) * launch_ns(0)) {
    return std::nullopt;
  }
  return added_ns(run) / added_ns(0);
}

void add_row(Comparison& comparison, const std::string& name, std::vector<const CaseResult*> cases,
             std::span<const RunResult> runs, const Catalogue& catalogue) {
  const auto work_in = [&](size_t run) { return Work(*cases[run], runs[run].device, catalogue); };
  std::vector<std::string> absent;
  std::vector<std::string> different;
  const CaseResult* base = cases.front();
  const auto base_work = base != nullptr ? std::optional(work_in(0)) : std::nullopt;
  for (size_t run = 0; run < cases.size(); ++run) {
    if (cases[run] == nullptr) {
      absent.push_back(run_letter(run));
    } else if (base_work && work_in(run).difference_from(*base_work)) {
      different.push_back(run_letter(run));
      cases[run] = nullptr;
    }
  }
  if (!absent.empty()) {
    comparison.unmatched.push_back({name, fmt::format("not in {}", fmt::join(absent, ", "))});
  }
  if (!different.empty()) {
    comparison.unmatched.push_back(
        {name, fmt::format("other work in {}", fmt::join(different, ", "))});
  }
  if (base == nullptr || absent.size() + different.size() == cases.size() - 1) return;

  Match& match = comparison.matches.emplace_back(Match{name, std::move(cases)});
  for (const CaseResult* each : match.cases) match.ratios.push_back(ratio_of(each, *base));
  for (size_t run = 0; run < runs.size(); ++run) {
    match.ratios_after_launch.push_back(
        comparison.best_variants ? ratio_after_launch(match, runs, run) : std::nullopt);
  }
}

void add_means(Comparison& comparison, size_t runs) {
  std::vector<double> logs(runs);
  for (const Match& match : comparison.matches) {
    if (!std::ranges::all_of(match.ratios, [](const auto& ratio) { return ratio.has_value(); }))
      continue;
    ++comparison.in_all;
    for (size_t run = 0; run < runs; ++run)
      logs[run] += std::log(match.ratios[run].value_or(Ratio{}).value);
  }
  if (comparison.in_all == 0) return;
  for (const double sum : logs) {
    comparison.geometric_means.push_back(std::exp(sum / static_cast<double>(comparison.in_all)));
  }
}

void add_kernel_changes(Comparison& comparison, size_t runs) {
  std::vector<size_t> changed(runs);
  for (const Match& match : comparison.matches) {
    const std::string& base = match.cases.front()->kernel_fingerprint;
    for (size_t run = 1; run < runs; ++run) {
      const CaseResult* other = match.cases[run];
      changed[run] += static_cast<size_t>(match.ratios[run] && other->kernel_fingerprint != base);
    }
  }
  if (std::ranges::max(changed) == 0) return;
  Difference& kernels = comparison.differences.emplace_back(Difference{"kernels"});
  for (const size_t count : changed) {
    kernels.values.push_back(count == 0 ? "the same as A"
                                        : fmt::format("differ from A in {} of {} cases", count,
                                                      comparison.matches.size()));
  }
}

Alignment<const CaseResult*> best_of_each_problem(std::span<const RunResult> runs) {
  Alignment<const CaseResult*> cases(runs.size());
  for (size_t run = 0; run < runs.size(); ++run) {
    for (const Ranking& ranking : rank_by_problem(runs[run].cases))
      cases.at(ranking.front().result->problem, run) = ranking.front().result;
  }
  return cases;
}

// A case whose id the first run lacks may be a tuned form of one that it has.
Alignment<const CaseResult*> every_case(std::span<const RunResult> runs) {
  Alignment<const CaseResult*> cases(runs.size());
  std::set<std::string_view> first_ids;
  for (const CaseResult& each : runs.front().cases) first_ids.insert(each.id);
  for (size_t run = 0; run < runs.size(); ++run) {
    std::unordered_map<const CaseResult*, std::string> untuned_ids;
    for (const CasePair& pair : pair_cases(runs.front(), runs[run])) {
      if (pair.before != nullptr && !first_ids.contains(pair.id()))
        untuned_ids[pair.now] = pair.before->id;
    }
    for (const CaseResult& each : runs[run].cases)
      cases.at(untuned_ids.try_emplace(&each, each.id).first->second, run) = &each;
  }
  return cases;
}

// Of the problems that have several cases in some run.
std::vector<Winners> winners_of(std::span<const RunResult> runs) {
  Alignment<std::vector<std::string>> labels(runs.size());
  std::set<std::string_view> contested;
  for (size_t run = 0; run < runs.size(); ++run) {
    for (const Ranking& ranking : rank_by_problem(runs[run].cases)) {
      const std::string& problem = ranking.front().result->problem;
      for (const RankedCase& entry : ranking) {
        if (entry.rank == 1) labels.at(problem, run).push_back(entry.result->label);
      }
      if (ranking.size() > 1) contested.insert(problem);
    }
  }
  std::vector<Winners> winners;
  for (auto& [problem, row] : labels.rows) {
    if (contested.contains(problem)) winners.push_back({problem, std::move(row)});
  }
  return winners;
}

}  // namespace

std::string run_letter(size_t index) {
  return index < 26 ? std::string(1, static_cast<char>('A' + index)) : std::to_string(index + 1);
}

std::string measure_text(const RunResult& run, std::string_view name) {
  const auto entry = run.measure.values().find(name);
  return entry != run.measure.values().end() ? value_text(entry->second) : "unset";
}

void require_same_method(const RunResult& first, const RunResult& second) {
  const auto require_same = [&](std::string_view what, const std::string& then,
                                const std::string& now) {
    if (then == now) return;
    throw InputError("{} and {} were not measured in the same way: {} is {} and {}", first.file,
                     second.file, what, then, now);
  };
  require_same("the command", first.command, second.command);
  // The other settings change only how long sampling goes on, or what else is timed.
  for (const std::string_view name : {"cache", "evict_bytes", "clock_tolerance_percent"}) {
    // Each type of device has its own default, to suit its caches.
    if (name == "evict_bytes" && first.device.type != second.device.type) continue;
    require_same(name, measure_text(first, name), measure_text(second, name));
  }
}

std::vector<Difference> differences_between(std::span<const RunResult> runs) {
  using Aspect = std::pair<std::string, std::function<std::string(const RunResult&)>>;
  std::vector<Aspect> aspects{
      {"device", [](const RunResult& run) { return run.device.name; }},
      {"driver",
       [](const RunResult& run) {
         return run.device.driver_name + " " + run.device.driver_version;
       }},
      {"tool",
       [](const RunResult& run) {
         return fmt::format("{} {} ({})", run.tool_name, run.tool_version, run.tool_commit);
       }},
      {"queue family",
       [](const RunResult& run) { return std::to_string(run.device.queue_family); }},
      {"finished", [](const RunResult& run) { return run.complete ? "complete" : "incomplete"; }}};
  for (const Parameter* parameter : measure_parameters()) {
    aspects.emplace_back(parameter->name, [parameter](const RunResult& run) {
      return measure_text(run, parameter->name);
    });
  }
  std::vector<Difference> differences;
  for (const auto& [what, value_of] : aspects) {
    Difference difference{what};
    for (const RunResult& run : runs) difference.values.push_back(value_of(run));
    if (std::ranges::adjacent_find(difference.values, std::not_equal_to{}) !=
        difference.values.end()) {
      differences.push_back(std::move(difference));
    }
  }
  return differences;
}

Comparison compare_runs(std::span<const RunResult> runs, const Catalogue& catalogue) {
  const auto peers = static_cast<size_t>(std::ranges::count_if(runs, &RunResult::is_peer));
  Comparison comparison{.best_variants = peers > 0 && peers < runs.size(),
                        .differences = differences_between(runs)};
  Alignment<const CaseResult*> cases =
      comparison.best_variants ? best_of_each_problem(runs) : every_case(runs);
  for (auto& [name, row] : cases.rows) add_row(comparison, name, std::move(row), runs, catalogue);
  if (comparison.matches.empty()) {
    throw InputError(
        "nothing to compare: no case of {} is in the other results with the same id and input",
        runs.front().file);
  }
  if (!comparison.best_variants) comparison.winners = winners_of(runs);
  add_means(comparison, runs.size());
  if (!comparison.best_variants) add_kernel_changes(comparison, runs.size());
  return comparison;
}

}  // namespace gpubench
