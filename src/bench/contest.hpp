#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "config/config.hpp"
#include "execute/workspace.hpp"
#include "results/result.hpp"

namespace gpubench {

// A case's result as far as the config alone can say.
CaseResult blank_result(const Workload& workload, const CaseSpec& spec);

// The cases of one workload on a device, from their plans to their verdicts. A case that is
// skipped or wrong drops out, and the others go on.
class Contest {
 public:
  struct Entrant {
    const CaseSpec* spec = nullptr;
    CaseResult result;
    Plan plan;
    std::unique_ptr<Job> job;
  };

  // Makes the problem and the plans. Nothing is compiled or allocated yet.
  Contest(Device& device, const Workload& workload);

  // Calls `step` for each entrant still standing. One that throws Unsupported is skipped, and
  // one that throws DeviceError is marked before the error goes on.
  void for_each_standing(const std::function<void(Entrant&)>& step);
  [[nodiscard]] std::vector<const Plan*> plans();

  // Allocates the buffers and makes the jobs.
  void load();

  // Runs every job once on this variation of the input, and judges the outputs.
  void check(uint32_t variation);
  // Loads, and checks every variation.
  void check_thoroughly();

  [[nodiscard]] const Workload& workload() const { return workload_; }
  [[nodiscard]] const Problem& problem() const { return *problem_; }
  [[nodiscard]] const ProblemShape& shape() const { return shape_; }
  [[nodiscard]] Workspace& workspace() { return *workspace_; }
  [[nodiscard]] std::vector<CaseResult> results() const;

 private:
  void require_room(uint64_t held_bytes, uint64_t new_bytes) const;

  Device& device_;
  const Workload& workload_;
  std::unique_ptr<Problem> problem_;
  ProblemShape shape_;
  std::unique_ptr<Workspace> workspace_;
  std::vector<Entrant> entrants_;
};

}  // namespace gpubench
