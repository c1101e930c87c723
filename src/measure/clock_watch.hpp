#pragma once

#include <cstdint>
#include <thread>

#include "measure/clock_evidence.hpp"
#include "measure/stopwatch.hpp"

namespace gpubench {

// Knows the device's peak as the fastest canary seen, and brings the device there by load alone.
// Steady samples prove nothing: a GPU that is loaded in bursts holds a low clock very steadily.
class ClockWatch {
 public:
  ClockWatch(Stopwatch& stopwatch, const DeviceInfo& device, double tolerance);

  void observe(const Batch& batch);
  [[nodiscard]] bool at_peak(const Canary& canary) const;

  // One burst of load.
  Batch heat();

  // Loads the device until its peak has stood for longer than any plateau on the way up.
  void find_peak();

  // How long one workload may spend on waiting for the peak and on samples taken again.
  [[nodiscard]] double patience_ns() const;

  // Loads the device until it is back at its peak or `patience_ns` is used up.
  void regain_peak(double& patience_ns);

  // Fills in the peak as it is known now, and whether the evidence meets it.
  void judge(ClockEvidence& evidence) const;

  // A software device has no clock to raise, and load would only take cores from the host.
  [[nodiscard]] bool responds_to_load() const { return responds_to_load_; }

 private:
  Stopwatch& stopwatch_;
  bool responds_to_load_;
  double tolerance_;
  Canary peak_;
  double loaded_ns_ = 0;
  double loaded_at_last_rise_ns_ = 0;
  Canary peak_at_last_rise_;
  bool gave_up_ = false;
};

// Keeps the device loaded, for as long as it exists, while the host makes or checks data.
// Nothing else may use the clock watch or its stopwatch meanwhile.
class Heater {
 public:
  explicit Heater(ClockWatch& clock);

 private:
  std::jthread thread_;
};

}  // namespace gpubench
