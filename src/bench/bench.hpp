#pragma once

#include <optional>
#include <vector>

#include "bench/case_set.hpp"
#include "measure/sampler.hpp"

namespace gpubench {

// Checks and times workloads on one device, which it keeps at its peak between them.
class Bench {
 public:
  Bench(Device& device, const MeasurePolicy& policy);

  void run(CaseSet& case_set);

  // Adds the figures that belong to the whole run, and judges every case against the final peak.
  void conclude(RunResult& result);

 private:
  // Stops the background load for the duration of `work`, which has the stopwatch to itself.
  void without_heater(const std::function<void()>& work);
  void time(CaseSet& case_set, std::span<Job* const> ceiling_candidates);
  void warn_if_suspect(CaseResult& result) const;

  Device& device_;
  MeasurePolicy policy_;
  Stopwatch stopwatch_;
  ClockWatch clock_;
  Sampler sampler_;
  std::optional<Heater> heater_;
};

}  // namespace gpubench
