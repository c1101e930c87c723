#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "execute/device.hpp"

namespace gpubench {

struct Spans {
  std::vector<double> ns;  // between each pair of stamps after the very first
  double elapsed_ns = 0;   // what the submission cost
  double host_ns = 0;      // how long the host waited for it
};

// Turns timestamps into times, and refuses those that cannot be true.
class Timer {
 public:
  explicit Timer(TimerInfo info) : info_(info) {}

  // Nothing if a span is zero, or if the stamps disagree with the host's clock.
  [[nodiscard]] std::optional<Spans> read(const Completion& completion);

  // The finest difference that the timer has shown, which can be many ticks.
  [[nodiscard]] double step_ns() const;

 private:
  [[nodiscard]] uint64_t ticks_between(uint64_t begin, uint64_t end) const;

  TimerInfo info_;
  uint64_t step_ticks_ = 0;
};

}  // namespace gpubench
