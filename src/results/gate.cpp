#include "results/gate.hpp"

#include <algorithm>
#include <cmath>
#include <unordered_map>

namespace gpubench {
namespace {

// The chance that noise alone fails a gate, shared among its cases.
constexpr double kFalseAlarms = 0.005;
constexpr double kTimerSteps = 8;
// A case is too noisy to judge once chance could hide a slowdown of so many thresholds.
constexpr double kNoisyThresholds = 2;

using Baseline = std::vector<const CaseResult*>;

void check_comparable(std::span<const RunResult> runs, const GateRules& rules) {
  const RunResult& latest = runs.back();
  for (const RunResult& base : runs.first(runs.size() - 1)) {
    const auto model = [](const RunResult& run) {
      // CUDA gives no device id.
      return std::tuple(run.device.vendor_id, run.device.device_id,
                        run.is_peer() ? run.device.name : "");
    };
    if (model(base) != model(latest) && !rules.across_devices) {
      throw InputError(
          "{} is from {} and {} from {}; gating across device models needs --across-devices",
          base.file, base.device.name, latest.file, latest.device.name);
    }
    if (base.cache() != latest.cache() || base.command != latest.command) {
      throw InputError("{} and {} were not measured in the same way: their cache states differ",
                       base.file, latest.file);
    }
  }
  for (const auto& [name, threshold] : rules.workload_thresholds) {
    const auto has_it = [&wanted = name](const RunResult& run) {
      return std::ranges::count(run.cases, wanted, &CaseResult::workload) > 0;
    };
    if (std::ranges::none_of(runs, has_it))
      throw InputError("--threshold: no workload is named {}", name);
  }
}

std::string shell_word(std::string_view text) {
  std::string word = "'";
  for (const char letter : text) word += letter == '\'' ? R"('\'')" : std::string(1, letter);
  return word + "'";
}

std::string remeasuring_command(const RunResult& run, std::string_view id) {
  std::string pattern;
  for (const char letter : id) {
    if (std::string_view(R"(\^$.|?*+()[]{})").find(letter) != std::string_view::npos)
      pattern += '\\';
    pattern += letter;
  }
  return fmt::format("{} run {} --filter {} --set budget_ms=2000", run.tool_name,
                     shell_word(run.file), shell_word("^" + pattern + "$"));
}

double degrees_of_freedom(const Timing& timing) {
  return static_cast<double>(timing.samples.round_sizes.size() - 1);
}

double standard_error(const Timing& timing) {
  return timing.summary.margin_ns() / student_t(degrees_of_freedom(timing), 0.025);
}

class Judge {
 public:
  Judge(std::span<const RunResult> runs, const GateRules& rules, size_t cases)
      : latest_(runs.back()), rules_(rules), tail_(kFalseAlarms / static_cast<double>(cases)) {
    for (const RunResult& run : runs) step_ns_ = std::max(step_ns_, run.timer_step_ns.value_or(0));
  }

  [[nodiscard]] Judgement judge(const Baseline& baseline, const CaseResult* now) const {
    const CaseResult& first = *baseline.front();
    const auto broken = [&](std::string why) {
      return Judgement{
          .id = first.id, .finding = Finding::kBroken, .fails = true, .detail = std::move(why)};
    };
    if (now == nullptr) return broken("was ok, and is now missing");
    if (now->status != Status::kOk) {
      return broken(fmt::format("was ok, and is now {}: {}", name_of(now->status), now->reason));
    }
    std::vector<const Timing*> timings;
    for (const CaseResult* base : baseline) {
      if (!is_same_work(*base, *now)) return broken("is no longer the same work");
      if (base->timing) timings.push_back(&*base->timing);
    }
    if (timings.empty() || !now->timing) return {.id = first.id};
    return judge_times(*now, *now->timing, timings);
  }

 private:
  [[nodiscard]] Change change_of(const Timing& now,
                                 const std::vector<const Timing*>& baseline) const {
    const auto runs = static_cast<double>(baseline.size());
    std::vector<double> medians;
    std::vector<double> errors;
    double freedom = degrees_of_freedom(now);
    for (const Timing* timing : baseline) {
      medians.push_back(timing->summary.median_ns);
      errors.push_back(standard_error(*timing));
      freedom += degrees_of_freedom(*timing);
    }
    double error = std::hypot(standard_error(now), median(errors) / std::sqrt(runs));
    // Several baselines also show how whole runs differ, which no single run can.
    if (baseline.size() > 1)
      error = std::max(error, standard_deviation(medians) * std::sqrt(1 + 1 / runs));
    return {median(medians), now.summary.median_ns, student_t(freedom, tail_) * error};
  }

  [[nodiscard]] Judgement judge_times(const CaseResult& result, const Timing& now,
                                      const std::vector<const Timing*>& baseline) const {
    Change change = change_of(now, baseline);
    const auto own = rules_.workload_thresholds.find(result.workload);
    change.threshold = own != rules_.workload_thresholds.end() ? own->second : rules_.threshold;
    const double allowed_ns = std::max(change.threshold * change.base_ns, kTimerSteps * step_ns_);
    const double slowdown_ns = change.new_ns - change.base_ns;
    const bool steady = now.clock.steady && std::ranges::all_of(baseline, [](const Timing* timing) {
                          return timing->clock.steady;
                        });

    Judgement judgement{.id = result.id, .change = change};
    if (steady && std::abs(slowdown_ns) > std::max(allowed_ns, change.noise_ns)) {
      judgement.finding = slowdown_ns > 0 ? Finding::kSlower : Finding::kFaster;
      judgement.fails = slowdown_ns > 0;
    } else if (!steady || change.noise_ns > kNoisyThresholds * allowed_ns) {
      judgement.finding = Finding::kTooNoisy;
      judgement.fails = slowdown_ns > allowed_ns;
      judgement.detail = remeasuring_command(latest_, result.id);
    }
    return judgement;
  }

  const RunResult& latest_;
  const GateRules& rules_;
  double tail_;
  double step_ns_ = 0;
};

}  // namespace

bool Gate::passes() const {
  return !incomplete && std::ranges::none_of(judgements, &Judgement::fails);
}

Gate gate_runs(std::span<const RunResult> runs, const GateRules& rules) {
  check_comparable(runs, rules);
  std::map<std::string_view, Baseline> baselines;
  for (const RunResult& run : runs.first(runs.size() - 1)) {
    for (const CaseResult& each : run.cases) {
      if (each.status == Status::kOk) baselines[each.id].push_back(&each);
    }
  }
  Gate gate{.differences = differences_between(runs), .incomplete = !runs.back().complete};
  std::unordered_map<std::string_view, const CaseResult*> latest;
  for (const CaseResult& each : runs.back().cases) {
    latest[each.id] = &each;
    if (!baselines.contains(each.id)) gate.new_cases.push_back(each.id);
  }
  if (gate.new_cases.size() == latest.size() && !gate.incomplete) {
    throw InputError("no case of {} has a match that is ok in a baseline", runs.back().file);
  }

  const Judge judge(runs, rules, std::max<size_t>(baselines.size(), 1));
  for (const auto& [id, baseline] : baselines)
    gate.judgements.push_back(judge.judge(baseline, latest[id]));
  return gate;
}

}  // namespace gpubench
