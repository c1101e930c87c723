#include "bench/conformance.hpp"

#include "bench/trial.hpp"

namespace gpubench {
namespace {

// A sweep has thousands of cases, so most get few runs. Those of a user's kernel that are small get
// enough to show a fault that comes with the number of the run.
Repeats sweep_repeats(const CaseSet& case_set, const Variant& variant, uint32_t checked_runs) {
  constexpr uint32_t kFew = 3;
  constexpr uint64_t kSmallWork = 2;
  const uint32_t few = std::min(kFew, checked_runs);
  if (!variant.custom) return {few, checked_runs / 4, 2 * kNsPerMs};
  return {case_set.shape().work <= kSmallWork ? checked_runs : few, 8 * checked_runs,
          30 * kNsPerMs};
}

}  // namespace

void verify_cases(CaseSet& case_set, Device& device, const MeasurePolicy& policy) {
  constexpr double kQuickNs = 400 * kNsPerMs;
  const Origin origin = case_set.workload().origin;
  std::optional<double> limit_ns = policy.max_run_ns;
  if (origin == Origin::kSweepIfQuick && !limit_ns) limit_ns = kQuickNs;
  skip_by_trial(case_set, device, limit_ns);
  case_set.load();
  case_set.check_timed_input();
  skip_by_first_run(case_set, limit_ns);
  case_set.repeat([&](const Variant& variant) {
    return origin == Origin::kConfig
               ? usual_repeats(variant, policy.checked_runs, Thoroughness::kVerify)
               : sweep_repeats(case_set, variant, policy.checked_runs);
  });
  case_set.check_other_inputs(Thoroughness::kVerify);
}

}  // namespace gpubench
