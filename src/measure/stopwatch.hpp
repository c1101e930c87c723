#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "execute/job.hpp"
#include "measure/clock_evidence.hpp"
#include "measure/kernel_writer.hpp"
#include "measure/policy.hpp"
#include "measure/timer.hpp"

namespace gpubench {

struct Batch {
  std::vector<double> run_ns;
  std::vector<double> host_finish_ns;  // included in run_ns
  Canary canary;                       // the slower of those before and after the runs
  double elapsed_ns = 0;
};

// A job to sample, and what checks its runs outside their timestamps.
struct CheckedJob {
  Job* job = nullptr;
  Commands poison;                 // spoils the outputs of the run before
  std::function<bool()> is_right;  // after each timed run; unset for a job that has no answer
};

// The state of the instruction caches shows in the time of all but a long run. A tiny one may be
// over before it has reached every multiprocessor.
enum class Length : uint8_t { kTiny, kShort, kLong };

// Builds and submits the timed command sequences. One thread uses it at a time.
class Stopwatch {
 public:
  Stopwatch(Device& device, const MeasurePolicy& policy);

  // Throws DeviceError if the device's timestamps do not enclose the work between them.
  void check_timestamps();

  // Times so many runs, each from the policy's cache state, between canaries. Nothing if one of
  // them was wrong.
  [[nodiscard]] std::optional<Batch> time(const CheckedJob& checked, uint32_t runs, Length length);

  // One run, with each pass timed apart. Nothing if it was wrong.
  [[nodiscard]] std::optional<std::vector<double>> time_passes(const CheckedJob& checked,
                                                               Length length);

  // One run, in whatever state the device is.
  [[nodiscard]] double time_once(Job& job);

  // A short burst of load, with a canary.
  [[nodiscard]] Batch heat();

  [[nodiscard]] Job& empty_job() { return empty_; }
  [[nodiscard]] double step_ns() const { return timer_.step_ns(); }

 private:
  [[nodiscard]] Spans sample(const CheckedJob& checked, Length length, bool stamp_passes);
  [[nodiscard]] Batch read_canary(bool with_memory);
  [[nodiscard]] Spans submit(const std::function<void(Commands&)>& record);

  Device& device_;
  Cache cache_;
  Timer timer_;
  std::vector<GuardedBuffer> evicted_;
  Job evict_;
  Job canary_;
  Job empty_;
  Job shuffle_;  // so many empty groups that the next dispatch starts at a random multiprocessor
  KernelWriter writer_;
};

}  // namespace gpubench
