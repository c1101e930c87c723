#include "bench/case_set_queue.hpp"

namespace gpubench {

void CaseSetQueue::plan_ahead() {
  constexpr size_t kMostPlans = 128;
  constexpr uint64_t kMostHostBytes = 64 * kMiB;
  std::vector<const Plan*> plans;
  uint64_t host_bytes = 0;
  while (!waiting_.empty() && std::max(plans.size(), planned_.size()) < kMostPlans &&
         host_bytes < kMostHostBytes) {
    CaseSet& case_set =
        *planned_.emplace_back(std::make_unique<CaseSet>(device_, waiting_.front()));
    waiting_ = waiting_.subspan(1);
    host_bytes += case_set.shape().host_bytes;
    for (const Plan* plan : case_set.plans()) plans.push_back(plan);
  }
  compile_ahead(device_, plans);
}

std::unique_ptr<CaseSet> CaseSetQueue::next() {
  if (planned_.empty()) plan_ahead();
  auto case_set = std::move(planned_.front());
  planned_.pop_front();
  return case_set;
}

}  // namespace gpubench
