#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "bench/output_dump.hpp"
#include "config/config.hpp"
#include "execute/run_check.hpp"
#include "results/result.hpp"

namespace gpubench {

// A case's result as far as the config alone can say.
CaseResult blank_result(const Workload& workload, const CaseSpec& spec);

// How often a case runs on one input, to show a fault that comes and goes.
struct Repeats {
  uint32_t fewest = 0;
  uint32_t most = 0;
  double patience_ns = 0;  // after which the fewest will do
};

Repeats usual_repeats(const Variant& variant, uint32_t checked_runs, Thoroughness thoroughness);

// The cases of one workload on a device, from their plans to their verdicts. A case that is
// skipped or wrong drops out, and the others go on.
class CaseSet {
 public:
  struct Case {
    const CaseSpec* spec = nullptr;
    CaseResult result;
    Plan plan;
    std::unique_ptr<Job> job;
    uint64_t right_runs = 0;  // on the timed input
    // Why the timed input cannot be judged. The case is skipped, unless another input shows it
    // wrong.
    std::optional<std::string> doubt;
  };

  // Makes the problem and the plans. Nothing is compiled or allocated yet.
  CaseSet(Device& device, const Workload& workload);

  // Calls `step` for each case that is still ok. One that throws Unsupported is skipped, and
  // one that throws DeviceError is marked before the error goes on.
  void for_each_ok(const std::function<void(Case&)>& step);
  [[nodiscard]] std::vector<const Plan*> plans();

  // Has the outputs of each case's first run written out. The dump must outlive the set.
  void dump_outputs(const OutputDump& dump) { dump_ = &dump; }

  // In place of all that follows: notes the kernels in the results, and runs nothing.
  void compile();

  // Allocates the buffers and makes the jobs.
  void load();

  // The checks, in this order. The first runs every job once, and judges the outputs on the host.
  void check_timed_input();
  void repeat(const std::function<Repeats(const Variant&)>& repeats_of);
  void check_other_inputs(Thoroughness thoroughness);

  // Between the first check and the last: whether the case's latest run was right. A check that
  // needs the host, and so leaves the device idle, is done through `while_idle`.
  using IdleWork = std::function<void(const std::function<void()>&)>;
  bool check_latest_run(Case& each, const IdleWork& while_idle);

  [[nodiscard]] const Workload& workload() const { return workload_; }
  [[nodiscard]] const Problem& problem() const { return *problem_; }
  [[nodiscard]] const ProblemShape& shape() const { return shape_; }
  [[nodiscard]] Workspace& workspace() { return *workspace_; }
  [[nodiscard]] std::vector<CaseResult> results() const;

 private:
  void require_room(uint64_t held_bytes, uint64_t new_bytes) const;
  void load_input(uint32_t variation);
  [[nodiscard]] Fault judged_run(Case& each);
  [[nodiscard]] bool is_right_at_times(Case& each);
  void fail_as_wrong(Case& each, const std::string& reason);

  Device& device_;
  const Workload& workload_;
  std::unique_ptr<Problem> problem_;
  ProblemShape shape_;
  std::unique_ptr<Workspace> workspace_;
  std::unique_ptr<RunCheck> run_check_;
  std::vector<Case> cases_;
  std::optional<Plan> reference_plan_;
  std::unique_ptr<Job> reference_job_;
  Fault reference_fault_;  // on the present input
  const OutputDump* dump_ = nullptr;
};

}  // namespace gpubench
