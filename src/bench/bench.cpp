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

std::vector<Job> ceiling_jobs(Device& device, Contest& contest) {
  std::vector<Job> jobs;
  if (contest.shape().operations) return jobs;
  std::vector<Plan> plans = ceiling_plans(device.info(), contest.shape().ports);
  compile_ahead(device, pointers_to(plans));
  for (Plan& plan : plans)
    jobs.emplace_back(device, std::move(plan), contest.workspace().buffers());
  return jobs;
}

}  // namespace

Bench::Bench(Device& device, const MeasurePolicy& policy)
    : device_(device),
      policy_(policy),
      stopwatch_(device, policy),
      clock_(stopwatch_, device.info(), policy.clock_tolerance),
      sampler_(stopwatch_, clock_, policy),
      heater_(std::in_place, clock_) {}

void Bench::without_heater(const std::function<void()>& work) {
  heater_.reset();
  work();
  heater_.emplace(clock_);
}

void Bench::run(Contest& contest) {
  const LoggedPhase phase("in all");
  if (const auto limit_ns = policy_.max_run_ns; limit_ns && needs_trial(contest.shape())) {
    without_heater([&] {
      clock_.find_peak();
      skip_overlong_cases(contest, device_, stopwatch_, *limit_ns);
    });
  }
  contest.load();
  contest.check(0);
  if (!contest.plans().empty()) {
    std::vector<Job> streams = ceiling_jobs(device_, contest);
    without_heater([&] { time(contest, pointers_to(streams)); });
  }
  contest.check(1);
}

void Bench::time(Contest& contest, std::span<Job* const> ceiling_candidates) {
  const LoggedPhase phase("sampling");
  std::vector<Job*> jobs;
  contest.for_each_standing([&](Contest::Entrant& entrant) { jobs.push_back(entrant.job.get()); });
  const bool has_ceiling = !ceiling_candidates.empty();
  if (has_ceiling) jobs.push_back(ceiling_candidates[sampler_.fastest(ceiling_candidates)]);

  const std::vector<Timing> timings = sampler_.sample(jobs);
  auto timing = timings.begin();
  contest.for_each_standing([&](Contest::Entrant& entrant) {
    CaseResult& result = entrant.result;
    result.timing = *timing++;
    if (has_ceiling) result.ceiling_ns = timings.back().summary.median_ns;
    warn_if_suspect(result);
    if (!policy_.per_pass) return;
    const std::vector<double> medians = sampler_.pass_medians(*entrant.job);
    for (size_t pass = 0; pass < medians.size(); ++pass)
      result.passes[pass].median_ns = medians[pass];
  });
}

void Bench::warn_if_suspect(CaseResult& result) const {
  constexpr double kWellUnder = 0.85;
  if (result.timing && result.ceiling_ns &&
      result.timing->summary.high_ns + 2 * stopwatch_.step_ns() < kWellUnder * *result.ceiling_ns) {
    result.warnings.push_back(
        fmt::format("{}: well under the ceiling, so either time may be mismeasured", kSuspect));
  }
}

void Bench::conclude(RunResult& result) {
  without_heater([&] {
    const std::array jobs{&stopwatch_.empty_job()};
    result.empty_dispatch_ns = sampler_.sample(jobs).front().summary.median_ns;
    result.timer_step_ns = stopwatch_.step_ns();
    for (CaseResult& each : result.cases) {
      if (each.timing) clock_.judge(each.timing->clock);
    }
  });
}

}  // namespace gpubench
