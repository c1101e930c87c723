#include "measure/clock_watch.hpp"

#include <algorithm>

#include "support/log.hpp"

namespace gpubench {
namespace {

// An H100 under fresh load rests at a third of its clock for 0.3 s before it rises again.
constexpr double kPeakMustStandNs = 800 * kNsPerMs;
constexpr double kLongestSearchNs = 5 * kNsPerSecond;
constexpr double kPatienceNs = 3 * kNsPerSecond;
constexpr double kPatienceAfterGivingUpNs = 50 * kNsPerMs;
constexpr int kCanariesToTrust = 8;
// A read varies more than a chain of arithmetic, and memory clocks fall in large steps.
constexpr double kMemoryToleranceFactor = 4;

}  // namespace

ClockWatch::ClockWatch(Stopwatch& stopwatch, const DeviceInfo& device, double tolerance)
    : stopwatch_(stopwatch), responds_to_load_(!device.is_software()), tolerance_(tolerance) {
  peak_ = peak_at_last_rise_ = stopwatch_.heat().canary;
}

void ClockWatch::observe(const Batch& batch) {
  loaded_ns_ += batch.elapsed_ns;
  peak_.shader_ns = std::min(peak_.shader_ns, batch.canary.shader_ns);
  peak_.memory_ns = std::min(peak_.memory_ns, batch.canary.memory_ns);
  if (!at_peak(peak_at_last_rise_)) {
    peak_at_last_rise_ = peak_;
    loaded_at_last_rise_ns_ = loaded_ns_;
  }
}

bool ClockWatch::at_peak(const Canary& canary) const {
  const double steps = 2 * stopwatch_.step_ns();
  return canary.shader_ns <= peak_.shader_ns * (1 + tolerance_) + steps &&
         canary.memory_ns <= peak_.memory_ns * (1 + kMemoryToleranceFactor * tolerance_) + steps;
}

Batch ClockWatch::heat() {
  Batch batch = stopwatch_.heat();
  observe(batch);
  return batch;
}

void ClockWatch::find_peak() {
  while (responds_to_load_ && loaded_ns_ - loaded_at_last_rise_ns_ < kPeakMustStandNs &&
         loaded_ns_ < kLongestSearchNs) {
    heat();
  }
}

double ClockWatch::patience_ns() const {
  if (!responds_to_load_) return 0;
  return gave_up_ ? kPatienceAfterGivingUpNs : kPatienceNs;
}

void ClockWatch::regain_peak(double& patience_ns) {
  int in_a_row = 0;
  while (in_a_row < kCanariesToTrust && patience_ns > 0) {
    const Batch batch = heat();
    patience_ns -= batch.elapsed_ns;
    in_a_row = at_peak(batch.canary) ? in_a_row + 1 : 0;
  }
  gave_up_ = in_a_row < kCanariesToTrust;
}

void ClockWatch::judge(ClockEvidence& evidence) const {
  evidence.peak = peak_;
  evidence.steady = at_peak(evidence.slowest);
}

Heater::Heater(ClockWatch& clock) {
  if (!clock.responds_to_load()) return;
  thread_ = std::jthread([&clock](const std::stop_token& stop) {
    try {
      while (!stop.stop_requested()) clock.heat();
    } catch (const DeviceError& error) {
      // The main thread meets the same failure in its own next call.
      log(LogLevel::kDebug, "while loading the device: {}", error.what());
    }
  });
}

}  // namespace gpubench
