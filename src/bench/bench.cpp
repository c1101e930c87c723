#include "bench/bench.hpp"

#include <array>

#include "bench/trial.hpp"
#include "measure/stream.hpp"
#include "support/log.hpp"
#include "support/text.hpp"

namespace gpubench {

namespace {

template <class T>
std::vector<T*> pointers_to(std::vector<T>& values) {
  std::vector<T*> pointers;
  pointers.reserve(values.size());
  for (T& value : values) pointers.push_back(&value);
  return pointers;
}

std::vector<Job> ceiling_jobs(Device& device, CaseSet& case_set) {
  std::vector<Job> jobs;
  if (case_set.shape().operations) return jobs;
  std::vector<Plan> plans =
      ceiling_plans(device.info(), case_set.shape().ports, case_set.shape().indirect_pass);
  compile_ahead(device, pointers_to(plans));
  for (Plan& plan : plans)
    jobs.emplace_back(device, std::move(plan), case_set.workspace().buffers());
  return jobs;
}

}  // namespace

Bench::Bench(Device& device, const MeasurePolicy& policy)
    : device_(device),
      policy_(policy),
      stopwatch_(device, policy),
      clock_(stopwatch_, device.info(), policy.clock_tolerance),
      sampler_(stopwatch_, clock_, policy) {
  stopwatch_.check_timestamps();
  heater_.emplace(clock_);
}

void Bench::without_heater(const std::function<void()>& work) {
  heater_.reset();
  work();
  heater_.emplace(clock_);
}

void Bench::run(CaseSet& case_set) {
  const LoggedPhase phase("in all");
  if (policy_.max_run_ns && needs_trial(case_set.shape()))
    without_heater([&] { clock_.find_peak(); });
  skip_by_trial(case_set, device_, policy_.max_run_ns);
  case_set.load();
  case_set.check_timed_input();
  skip_by_first_run(case_set, policy_.max_run_ns);
  if (!case_set.plans().empty()) {
    std::vector<Job> streams = ceiling_jobs(device_, case_set);
    without_heater([&] {
      case_set.repeat([&](const Variant& variant) {
        return usual_repeats(variant, policy_.checked_runs, Thoroughness::kRun);
      });
      time(case_set, pointers_to(streams));
    });
  }
  case_set.check_other_inputs(Thoroughness::kRun);
}

void Bench::time(CaseSet& case_set, std::span<Job* const> ceiling_candidates) {
  const LoggedPhase phase("sampling");
  const CaseSet::IdleWork with_heater = [&](const std::function<void()>& work) {
    const Heater heater(clock_);
    work();
  };
  std::vector<CheckedJob> jobs;
  std::vector<CaseResult*> results;
  case_set.for_each_ok([&](CaseSet::Case& each) {
    if (each.doubt) return;
    jobs.push_back({each.job.get(), case_set.workspace().before_run(*each.job),
                    [&] { return case_set.check_latest_run(each, with_heater); }});
    results.push_back(&each.result);
  });
  if (jobs.empty()) return;
  const bool has_ceiling = !ceiling_candidates.empty();
  if (has_ceiling) jobs.push_back({ceiling_candidates[sampler_.fastest(ceiling_candidates)]});

  const std::vector<std::optional<Timing>> timings = sampler_.sample(jobs);
  for (size_t index = 0; index < results.size(); ++index) {
    if (!timings[index]) continue;
    CaseResult& result = *results[index];
    result.timing = timings[index];
    if (const auto& ceiling = timings.back(); has_ceiling && ceiling)
      result.ceiling_ns = ceiling->summary.median_ns;
    warn_if_suspect(result);
    if (policy_.cache == Cache::kWarm && same_name(device_.info().identity.driver_name, "radv"))
      result.warnings.emplace_back(
          "this driver may empty the cache at each barrier, so it need not have been warm");
    const bool is_pipeline = case_set.shape().contract.is_custom && result.passes.size() > 1;
    if ((!policy_.per_pass && !is_pipeline) || result.passes.size() + 2 > kMostStamps) continue;
    const std::vector<double> medians = sampler_.pass_medians(jobs[index]);
    for (size_t pass = 0; pass < medians.size(); ++pass)
      result.passes[pass].median_ns = medians[pass];
  }
}

void Bench::warn_if_suspect(CaseResult& result) const {
  constexpr double kWellUnder = 0.85;
  if (result.timing && result.ceiling_ns &&
      result.timing->summary.high_ns + 2 * stopwatch_.step_ns() < kWellUnder * *result.ceiling_ns) {
    result.warnings.push_back(fmt::format(
        "{}: faster than a plain copy of the same bytes, so one of the two times is wrong",
        kSuspect));
  }
}

void Bench::conclude(RunResult& result) {
  without_heater([&] {
    const std::array jobs{CheckedJob{&stopwatch_.empty_job()}};
    if (const auto timing = sampler_.sample(jobs).front())
      result.empty_dispatch_ns = timing->summary.median_ns;
    result.timer_step_ns = stopwatch_.step_ns();
    for (CaseResult& each : result.cases) {
      if (each.timing) clock_.judge(each.timing->clock);
    }
  });
}

}  // namespace gpubench
