#pragma once

#include <deque>
#include <memory>
#include <span>

#include "bench/case_set.hpp"

namespace gpubench {

// Hands out a CaseSet for each workload in turn. Compiling a kernel takes longer than most cases,
// so it plans many workloads at once and compiles their kernels on all cores.
class CaseSetQueue {
 public:
  CaseSetQueue(Device& device, std::span<const Workload> workloads)
      : device_(device), waiting_(workloads) {}

  // Call it once for each workload.
  [[nodiscard]] std::unique_ptr<CaseSet> next();

 private:
  void plan_ahead();

  Device& device_;
  std::span<const Workload> waiting_;
  std::deque<std::unique_ptr<CaseSet>> planned_;
};

}  // namespace gpubench
