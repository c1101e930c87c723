#include "bench/trial.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "support/log.hpp"
#include "support/text.hpp"

namespace gpubench {
namespace {

constexpr uint64_t kFirstTrialWork = uint64_t{1} << 17;

// Some drivers compile during the first dispatch, so a run that was over the limit gets another
// try.
double quickest_run_ns(Job& job, double limit_ns) {
  const double first_ns = job.last_run_ns();
  if (first_ns > limit_ns) job.run();
  return std::min(first_ns, job.last_run_ns());
}

[[noreturn]] void skip_as_slow(const std::string& finding, double limit_ns) {
  throw Unsupported(
      "{}, and long runs may trip a driver's watchdog; raise measure.max_run_ms from {:g} to run "
      "it",
      finding, limit_ns / kNsPerMs);
}

// The problem at fractions of its size. The variants share the one that was made last.
class Trials {
 public:
  Trials(const Problem& problem, std::vector<const Plan*> plans, Device& device)
      : problem_(problem), plans_(std::move(plans)), device_(device) {}

  // Nothing if the variant cannot run so small a problem, which says nothing of the real one.
  std::optional<double> time(const CaseSet::Case& each, uint64_t factor, double limit_ns) {
    try {
      if (factor != factor_) make(factor);
      // With the options chosen for the full size, the trial runs the very same kernels.
      Job job(device_,
              make_plan(*each.spec->variant, *smaller_, device_.info(), each.result.params),
              workspace_->buffers());
      job.run();
      return quickest_run_ns(job, limit_ns);
    } catch (const Unsupported&) {
      return std::nullopt;
    }
  }

 private:
  void make(uint64_t factor) {
    factor_ = 0;
    workspace_.reset();
    smaller_ = problem_.shrunk(factor);
    ProblemShape shape = smaller_->shape();
    for (const Plan* plan : plans_) shape.make_room_to_pad(plan->limits.padding);
    workspace_ = std::make_unique<Workspace>(device_, shape.ports);
    workspace_->load(smaller_->data(0));
    workspace_->poison_all();
    factor_ = factor;
  }

  const Problem& problem_;
  std::vector<const Plan*> plans_;  // for the full size
  Device& device_;
  uint64_t factor_ = 0;
  std::unique_ptr<Problem> smaller_;
  std::unique_ptr<Workspace> workspace_;
};

}  // namespace

bool needs_trial(const ProblemShape& shape) { return shape.work >= 8 * kFirstTrialWork; }

// Fixed costs inflate an estimate, so none is grounds for a skip. The trial grows until the
// estimate is within the limit, or the trial itself is over it, and never by enough to go far past
// it.
void skip_by_trial(CaseSet& case_set, Device& device, std::optional<double> limit_ns) {
  constexpr double kMostGrowth = 16;
  constexpr double kAim = 1.25;
  if (!limit_ns || !needs_trial(case_set.shape())) return;
  const LoggedPhase phase("trial runs");
  Trials trials(case_set.problem(), case_set.plans(), device);
  case_set.for_each_ok([&](const CaseSet::Case& each) {
    if (each.spec->variant->custom && case_set.workload().origin == Origin::kConfig) return;
    for (uint64_t factor = std::bit_floor(case_set.shape().work / kFirstTrialWork); factor > 1;) {
      const auto scale = static_cast<double>(factor);
      const auto trial_ns = trials.time(each, factor, *limit_ns);
      if (!trial_ns || *trial_ns * scale <= *limit_ns) return;
      if (*trial_ns > *limit_ns) {
        skip_as_slow(
            fmt::format("one run would take up to {}, judging by a trial at 1/{} of the size",
                        time_text(*trial_ns * scale), factor),
            *limit_ns);
      }
      const double growth = std::min(kAim * *limit_ns / *trial_ns, kMostGrowth);
      factor = std::min(static_cast<uint64_t>(std::ceil(scale / growth)), factor - 1);
    }
  });
}

void skip_by_first_run(CaseSet& case_set, std::optional<double> limit_ns) {
  if (!limit_ns || !needs_trial(case_set.shape())) return;
  case_set.for_each_ok([&](const CaseSet::Case& each) {
    const double run_ns = quickest_run_ns(*each.job, *limit_ns);
    if (run_ns > *limit_ns) skip_as_slow("one run takes " + time_text(run_ns), *limit_ns);
  });
}

}  // namespace gpubench
