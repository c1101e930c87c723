// The part of CaseSet that runs the jobs and judges their outputs.
#include <chrono>

#include "base/fingerprint.hpp"
#include "bench/case_set.hpp"
#include "bench/loop_probe.hpp"
#include "support/log.hpp"
#include "support/text.hpp"

namespace gpubench {

Repeats usual_repeats(const Variant& variant, uint32_t checked_runs, Thoroughness thoroughness) {
  // A built-in kernel can take seconds a run on a software driver, and the tests repeat it anyway.
  if (!variant.custom) return {0, checked_runs, checked_runs * 5 * kNsPerMs};
  // 400 runs miss a random fault of one run in fifty about once in 3,000 tries. Races between
  // groups can be far rarer.
  const uint32_t factor = thoroughness == Thoroughness::kRun ? 8 : 200;
  return {checked_runs, factor * checked_runs, 2 * kNsPerSecond};
}

void CaseSet::fail_as_wrong(Case& each, const std::string& reason) {
  // The built-in variants know their loops, and are skipped before they run. On a small input,
  // loops so long are the kernel's own fault.
  const auto steps = device_.info().limits.loop_steps;
  const bool may_be_cut = steps && shape_.work > *steps / 16 && each.spec->variant->custom;
  if (may_be_cut && driver_cuts_loops(device_, *workspace_, each.plan)) {
    workspace_->poison_all();
    throw Unsupported(
        "the output cannot be judged: this driver ends a thread's loops after {} steps in all, and "
        "the kernel reached that. Use a smaller input, or another driver",
        count_text(*steps));
  }
  workspace_->poison_all();
  each.result.fail(Status::kWrong, reason);
  bool has_unprobed_loops = false;
  for (size_t pass = 0; pass < each.plan.passes.size(); ++pass) {
    has_unprobed_loops |= each.plan.passes[pass].kernel.source.ends_with(".spv") &&
                          each.job->pipeline(pass).shader.has_loops;
  }
  if (may_be_cut && has_unprobed_loops) {
    each.result.warnings.push_back(
        fmt::format("if a thread's loops take over {} steps in all, this driver cuts them short",
                    count_text(*steps)));
  }
}

void CaseSet::load_input(uint32_t variation) {
  workspace_->load(problem_->data(variation));
  if (reference_job_) reference_fault_ = workspace_->reference_run(*reference_job_);
}

Fault CaseSet::judged_run(Case& each) {
  const std::optional<CaseSpec>& reference = workload_.reference;
  if (!reference) return workspace_->checked_run(*each.job);
  const bool is_reference = workload_.is_reference(*each.spec);
  if (reference_fault_ && !is_reference) {
    throw Unsupported("it is checked against {}, which is wrong: {}", reference->variant->name,
                      *reference_fault_);
  }
  Fault fault = workspace_->checked_run(*each.job);
  if (reference_fault_ || !fault) return reference_fault_;
  if (!is_reference) return fault;
  return R"(it differs from its own earlier run, so no variant can be checked against it; if its order or )"
         R"(its rounding may vary, set "ordered" or "tolerance". )" +
         *fault;
}

bool CaseSet::is_right_at_times(Case& each) {
  constexpr int kMoreRuns = 3;
  for (int run = 0; run < kMoreRuns; ++run) {
    if (!judged_run(each)) return true;
  }
  return false;
}

void CaseSet::check_timed_input() {
  const LoggedPhase phase("checking");
  for_each_ok([&](Case& each) {
    if (!run_check_) {
      load_input(0);
      run_check_ = std::make_unique<RunCheck>(device_, *workspace_);
    }
    each.result.input_fingerprint = fingerprint_text(workspace_->input_fingerprint());
    try {
      const Fault fault = judged_run(each);
      if (dump_ != nullptr) dump_->write(each.result.id, *workspace_);
      if (fault) {
        fail_as_wrong(each, is_right_at_times(each)
                                ? "intermittent: right on a later run, but on the first, " + *fault
                                : *fault);
        return;
      }
      run_check_->accept();
      ++each.right_runs;
    } catch (const Unjudgeable& doubt) {
      each.doubt = doubt.what();
    }
  });
}

bool CaseSet::check_latest_run(Case& each, const IdleWork& while_idle) {
  RunCheck& check = *run_check_;
  Fault fault;
  try {
    if (!check.recognises(*each.job)) while_idle([&] { fault = check.check_on_host(*each.job); });
  } catch (const Unjudgeable& doubt) {
    each.doubt = doubt.what();
    return false;
  }
  if (fault) {
    each.result.fail(
        Status::kWrong,
        fmt::format("intermittent: after {} right run{} on the same input, {}",
                    count_text(each.right_runs), each.right_runs == 1 ? "" : "s", *fault));
    return false;
  }
  ++each.right_runs;
  return true;
}

void CaseSet::repeat(const std::function<Repeats(const Variant&)>& repeats_of) {
  const LoggedPhase phase("repeating");
  for_each_ok([&](Case& each) {
    if (each.doubt) return;
    const Repeats repeats = repeats_of(*each.spec->variant);
    const auto end = std::chrono::steady_clock::now() +
                     std::chrono::duration<double, std::nano>(repeats.patience_ns);
    workspace_->poison_all();
    for (uint32_t run = 0;
         run < repeats.fewest || (run < repeats.most && std::chrono::steady_clock::now() < end);
         ++run) {
      throw_if_interrupted();
      each.job->run(workspace_->before_run(*each.job));
      if (!check_latest_run(each, [](const auto& work) { work(); })) return;
    }
  });
}

void CaseSet::check_other_inputs(Thoroughness thoroughness) {
  const LoggedPhase phase("checking other inputs");
  run_check_.reset();
  for (uint32_t variation = 1; problem_ && variation < problem_->variations(thoroughness);
       ++variation) {
    bool loaded = false;
    for_each_ok([&](Case& each) {
      if (!std::exchange(loaded, true)) load_input(variation);
      const Fault fault = judged_run(each);
      if (!fault) return;
      const std::string_view trait = workspace_->data().trait();
      fail_as_wrong(each, fmt::format("on a later run with a different input{}, {}",
                                      trait.empty() ? "" : fmt::format(" ({})", trait), *fault));
    });
  }
  for_each_ok([](const Case& each) {
    if (each.doubt) throw Unsupported("{}", *each.doubt);
  });
}

}  // namespace gpubench
