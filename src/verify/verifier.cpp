#include "verify/verifier.hpp"

#include <algorithm>

#include "bench/contest.hpp"

namespace gpubench {

void verify_workloads(Device& device, std::span<const Workload> workloads,
                      const std::function<void(const Workload&, CaseResult)>& report) {
  // Compiling takes longer than running, so it is done for many cases at once, on all cores.
  constexpr size_t kPlannedAhead = 256;
  while (!workloads.empty()) {
    std::vector<std::unique_ptr<Contest>> contests;
    std::vector<const Plan*> plans;
    for (const Workload& workload : workloads.first(std::min(kPlannedAhead, workloads.size()))) {
      const auto own = contests.emplace_back(std::make_unique<Contest>(device, workload))->plans();
      plans.insert(plans.end(), own.begin(), own.end());
    }
    compile_ahead(device, plans);

    for (auto& contest : contests) {
      contest->load();
      for (uint32_t variation = 0; variation < contest->problem().variations(); ++variation) {
        contest->check(variation);
      }
      for (CaseResult& result : contest->results()) report(contest->workload(), std::move(result));
      contest.reset();
    }
    workloads = workloads.subspan(contests.size());
  }
}

}  // namespace gpubench
