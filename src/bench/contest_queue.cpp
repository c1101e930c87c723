#include "bench/contest_queue.hpp"

namespace gpubench {

void ContestQueue::plan_ahead() {
  constexpr size_t kMostPlans = 128;
  constexpr uint64_t kMostHostBytes = 64 * kMiB;
  std::vector<const Plan*> plans;
  uint64_t host_bytes = 0;
  while (!waiting_.empty() && std::max(plans.size(), planned_.size()) < kMostPlans &&
         host_bytes < kMostHostBytes) {
    Contest& contest = *planned_.emplace_back(std::make_unique<Contest>(device_, waiting_.front()));
    waiting_ = waiting_.subspan(1);
    host_bytes += contest.shape().host_bytes;
    for (const Plan* plan : contest.plans()) plans.push_back(plan);
  }
  compile_ahead(device_, plans);
}

std::unique_ptr<Contest> ContestQueue::next() {
  if (planned_.empty()) plan_ahead();
  auto contest = std::move(planned_.front());
  planned_.pop_front();
  return contest;
}

}  // namespace gpubench
