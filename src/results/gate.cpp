#include "results/gate.hpp"

#include <algorithm>
#include <cmath>

#include "results/pairing.hpp"
#include "results/work.hpp"

namespace gpubench {
namespace {

// The chance that noise alone fails a gate, shared among its cases.
constexpr double kFalseAlarms = 0.005;
constexpr double kTimerSteps = 8;
// A case is too noisy to judge once chance could hide a slowdown of so many thresholds.
constexpr double kNoisyThresholds = 2;
// The canaries of an unsteady case may miss a part of what slowed it.
constexpr double kUnsteadyShare = 0.5;

void check_baseline(const RunResult& base, const RunResult& latest, const GateRules& rules) {
  const auto model = [](const RunResult& run) {
    // CUDA gives no device id.
    return std::tuple(run.device.vendor_id, run.device.device_id,
                      run.is_peer() ? run.device.name : "");
  };
  if (model(base) != model(latest) && !rules.across_devices) {
    throw InputError(
        "{} is from {} and {} from {}; gating across device models needs --across-devices",
        base.file, base.device_title(), latest.file, latest.device_title());
  }
  if (!base.complete) {
    throw InputError(
        "{} is incomplete, so it is no baseline for the cases that it lacks; finish it with "
        "--resume, or run it again",
        base.file);
  }
  require_same_method(base, latest);
}

void check_thresholds(std::span<const RunResult> runs, const GateRules& rules) {
  for (const auto& [name, threshold] : rules.workload_thresholds) {
    const auto has_it = [&wanted = name](const RunResult& run) {
      return std::ranges::count(run.cases, wanted, &CaseResult::workload) > 0;
    };
    if (std::ranges::none_of(runs, has_it))
      throw InputError("--threshold: no workload is named {}", name);
  }
}

// How many times slower the clocks were than at their peak. Beyond twice, a slowdown is taken to be
// the kernel's, since the slowest canary is far worse than the usual one.
double clock_slowdown(const ClockEvidence& clock) {
  constexpr double kMost = 2;
  const auto factor = [](double slowest_ns, double peak_ns) {
    return peak_ns > 0 ? slowest_ns / peak_ns : 1;
  };
  const double seen = std::max(factor(clock.slowest.shader_ns, clock.peak.shader_ns),
                               factor(clock.slowest.memory_ns, clock.peak.memory_ns));
  return clock.steady ? 1 : std::clamp(seen, 1.0, kMost);
}

double degrees_of_freedom(const Timing& timing) {
  return static_cast<double>(timing.samples.round_sizes.size() - 1);
}

double standard_error(const Timing& timing) {
  return timing.summary.margin_ns() / student_t(degrees_of_freedom(timing), 0.025);
}

// Sets the new run against one baseline.
class Judge {
 public:
  Judge(const RunResult& base, const RunResult& latest, const GateRules& rules,
        const Catalogue& catalogue)
      : base_(base),
        latest_(latest),
        rules_(rules),
        catalogue_(catalogue),
        tail_(kFalseAlarms / static_cast<double>(std::max<size_t>(base.count(Status::kOk), 1))),
        step_ns_(std::max(base.timer_step_ns.value_or(0), latest.timer_step_ns.value_or(0))) {}

  // Either case is null where its run lacks it. Nothing if there is nothing to judge.
  [[nodiscard]] std::optional<Judgement> judge(const CaseResult* before,
                                               const CaseResult* now) const {
    const auto broken = [](std::string why, Finding finding = Finding::kBroken) {
      return Judgement{.finding = finding, .fails = true, .detail = std::move(why)};
    };
    const bool was_ok = before != nullptr && before->status == Status::kOk;
    if (now == nullptr) {
      return was_ok ? std::optional(broken("was ok, and is now missing")) : std::nullopt;
    }
    // A driver's crash that the baseline has too is no news. A wrong output always fails.
    const bool is_new_error =
        now->status == Status::kError && (before == nullptr || before->status != Status::kError);
    if (now->status == Status::kWrong || is_new_error || (was_ok && now->status != Status::kOk)) {
      return broken(fmt::format("was {}, and is now {}: {}",
                                before != nullptr ? name_of(before->status) : "absent",
                                name_of(now->status), now->reason),
                    now->status == Status::kWrong ? Finding::kWrong : Finding::kBroken);
    }
    if (!was_ok) return std::nullopt;
    if (before->id == now->id && before->checked && !now->checked)
      return broken("was checked, and is now unchecked");
    if (const auto difference = Work(*now, latest_.device, catalogue_)
                                    .difference_from(Work(*before, base_.device, catalogue_))) {
      return broken("is no longer the same work: " + *difference);
    }
    if (before->timing && now->timing) {
      return judge_times(*now, *before->timing, *now->timing,
                         before->kernel_fingerprint == now->kernel_fingerprint);
    }
    // Only the results of `verify` have no times.
    if (before->timing || now->timing) return broken("has a time in only one of the runs");
    return Judgement{};
  }

 private:
  [[nodiscard]] Judgement judge_times(const CaseResult& result, const Timing& before,
                                      const Timing& now, bool same_kernels) const {
    const auto own = rules_.workload_thresholds.find(result.workload);
    const Change change{
        .base_ns = before.summary.median_ns,
        .new_ns = now.summary.median_ns,
        .noise_ns = student_t(degrees_of_freedom(before) + degrees_of_freedom(now), tail_) *
                    std::hypot(standard_error(before), standard_error(now)),
        .threshold = own != rules_.workload_thresholds.end() ? own->second : rules_.threshold};
    const double visible_ns = std::max(change.threshold * change.base_ns, kTimerSteps * step_ns_);
    const double allowed_ns = std::max(visible_ns, same_kernels ? kLargestShiftNs : 0);
    const double slowdown_ns = change.new_ns - change.base_ns;
    const bool steady = before.clock.steady && now.clock.steady;

    Judgement judgement{.change = change};
    // The part of the change that remains if slow clocks are to blame for all that they can be.
    const double certain_ns = slowdown_ns > 0
                                  ? change.new_ns / clock_slowdown(now.clock) - change.base_ns
                                  : change.base_ns / clock_slowdown(before.clock) - change.new_ns;
    if (certain_ns >
        std::max({allowed_ns, change.noise_ns, steady ? 0 : kUnsteadyShare * change.base_ns})) {
      judgement.finding = slowdown_ns > 0 ? Finding::kSlower : Finding::kFaster;
      judgement.fails = slowdown_ns > 0;
    } else if (!steady || change.noise_ns > kNoisyThresholds * visible_ns) {
      judgement.finding = Finding::kTooNoisy;
      judgement.fails = slowdown_ns > allowed_ns;
      judgement.is_baselines_noise =
          !before.clock.steady ||
          (now.clock.steady && standard_error(before) > standard_error(now));
    } else if (std::abs(slowdown_ns) > std::max(visible_ns, change.noise_ns)) {
      judgement.finding = Finding::kShifted;
    }
    return judgement;
  }

  const RunResult& base_;
  const RunResult& latest_;
  const GateRules& rules_;
  const Catalogue& catalogue_;
  double tail_;
  double step_ns_;
};

auto badness(const Judgement& judgement) {
  const auto& change = judgement.change;
  return std::tuple(judgement.fails, judgement.finding,
                    change ? change->new_ns - change->base_ns : 0);
}

}  // namespace

bool Gate::passes() const {
  return !incomplete && std::ranges::none_of(judgements, &Judgement::fails);
}

Gate gate_runs(std::span<const RunResult> runs, const GateRules& rules,
               const Catalogue& catalogue) {
  const RunResult& latest = runs.back();
  check_thresholds(runs, rules);
  std::map<std::string_view, Judgement> worst;
  for (size_t run = 0; run + 1 < runs.size(); ++run) {
    const RunResult& base = runs[run];
    check_baseline(base, latest, rules);
    const Judge judge(base, latest, rules, catalogue);
    bool judged_any = false;
    for (const CasePair& pair : pair_cases(base, latest)) {
      auto judgement = judge.judge(pair.before, pair.now);
      if (!judgement) continue;
      judged_any |= pair.now != nullptr;
      const std::string& id = pair.id();
      judgement->id = id;
      if (pair.before != nullptr && pair.before->id != id) judgement->baseline_id = pair.before->id;
      judgement->baseline = run;
      Judgement& known = worst.try_emplace(id, *judgement).first->second;
      if (badness(*judgement) > badness(known)) known = *std::move(judgement);
    }
    if (!judged_any && latest.complete) {
      throw InputError("nothing to gate: no case of {} was ok in the baseline {}", latest.file,
                       base.file);
    }
  }

  Gate gate{.differences = differences_between(runs), .incomplete = !latest.complete};
  for (const CaseResult& each : latest.cases) {
    if (!worst.contains(each.id)) gate.not_judged.push_back(&each);
  }
  for (auto& [id, judgement] : worst) gate.judgements.push_back(std::move(judgement));
  return gate;
}

}  // namespace gpubench
