#include "bench/trial.hpp"

#include <algorithm>
#include <bit>
#include <set>

#include "support/log.hpp"
#include "support/text.hpp"

namespace gpubench {
namespace {

constexpr uint64_t kFirstTrialWork = uint64_t{1} << 17;
constexpr uint64_t kLastFactor = 8;
constexpr uint64_t kGrowth = 16;

double trial_ns(const Contest::Entrant& entrant, const Problem& problem, Workspace& workspace,
                Device& device, Stopwatch& stopwatch) {
  // With the options chosen for the full size, the trial runs the very same kernels.
  Job job(device, make_plan(*entrant.spec->variant, problem, device.info(), entrant.result.params),
          workspace.buffers());
  job.run();  // some drivers compile during the first dispatch
  return stopwatch.time_once(job);
}

}  // namespace

bool needs_trial(const ProblemShape& shape) { return shape.work >= kFirstTrialWork * kLastFactor; }

// A small trial's fixed costs inflate the estimate, so a case that looks too slow gets a larger
// one.
void skip_overlong_cases(Contest& contest, Device& device, Stopwatch& stopwatch, double limit_ns) {
  const LoggedPhase phase("trial runs");
  std::set<const Contest::Entrant*> cleared;
  uint64_t factor = std::bit_floor(contest.shape().work / kFirstTrialWork);
  while (cleared.size() < contest.plans().size()) {
    const uint64_t next_factor = std::max(factor / kGrowth, kLastFactor);
    const auto smaller = contest.problem().shrunk(factor);
    std::unique_ptr<Workspace> workspace;
    contest.for_each_standing([&](Contest::Entrant& entrant) {
      if (cleared.contains(&entrant)) return;
      if (!workspace) {
        workspace = std::make_unique<Workspace>(device, smaller->shape().ports);
        workspace->load(smaller->data(0));
      }
      const double estimate_ns =
          trial_ns(entrant, *smaller, *workspace, device, stopwatch) * static_cast<double>(factor);
      if (estimate_ns <= limit_ns) {
        cleared.insert(&entrant);
      } else if (factor == next_factor ||
                 estimate_ns / static_cast<double>(next_factor) > limit_ns) {
        throw Unsupported(
            "one run would take about {}, judging by a trial at 1/{} of the size, and might trip "
            "the driver's watchdog; raise measure.max_run_ms from {:g} to run it",
            time_text(estimate_ns), factor, limit_ns / kNsPerMs);
      }
    });
    factor = next_factor;
  }
}

}  // namespace gpubench
