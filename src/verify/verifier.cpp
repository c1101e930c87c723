#include "verify/verifier.hpp"

#include "bench/contest_queue.hpp"

namespace gpubench {

void verify_workloads(Device& device, std::span<const Workload> workloads,
                      const std::function<void(const Workload&, CaseResult)>& report) {
  ContestQueue queue(device, workloads);
  while (const auto contest = queue.next()) {
    contest->load();
    for (uint32_t variation = 0; variation < contest->problem().variations(); ++variation) {
      contest->check(variation);
    }
    for (CaseResult& result : contest->results()) report(contest->workload(), std::move(result));
  }
}

}  // namespace gpubench
