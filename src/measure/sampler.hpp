#pragma once

#include <optional>
#include <span>
#include <vector>

#include "measure/clock_watch.hpp"
#include "measure/statistics.hpp"
#include "measure/timing.hpp"

namespace gpubench {

// Decides which samples to take, and which to keep.
class Sampler {
 public:
  Sampler(Stopwatch& stopwatch, ClockWatch& clock, const MeasurePolicy& policy)
      : stopwatch_(stopwatch), clock_(clock), policy_(policy) {}

  // Samples the jobs in interleaved rounds, so that drift and order favour none, until each is
  // precise or has spent its budget. Samples taken below the peak are taken again, for a while.
  // A job drops out at its first wrong run, and gets no timing.
  [[nodiscard]] std::vector<std::optional<Timing>> sample(std::span<const CheckedJob> jobs);

  // The index of the fastest job, from a few samples of each.
  [[nodiscard]] size_t fastest(std::span<Job* const> jobs);

  // The median time of each pass, from samples of their own. None if one of those was wrong.
  [[nodiscard]] std::vector<double> pass_medians(const CheckedJob& checked);

 private:
  struct Series;

  void take_batch(Series& series);
  [[nodiscard]] bool drop_slow_batches(Series& series, double& patience_ns) const;
  [[nodiscard]] bool is_spent(const Series& series) const;
  [[nodiscard]] Timing timing_of(const Series& series) const;
  [[nodiscard]] bool is_done(const Series& series) const;

  Stopwatch& stopwatch_;
  ClockWatch& clock_;
  MeasurePolicy policy_;
};

}  // namespace gpubench
