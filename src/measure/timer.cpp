#include "measure/timer.hpp"

#include <algorithm>
#include <numeric>

#include "base/numeric.hpp"

namespace gpubench {

uint64_t Timer::ticks_between(uint64_t begin, uint64_t end) const {
  return (end - begin) & (~uint64_t{0} >> (64 - info_.valid_bits));  // the counter wraps
}

std::optional<Spans> Timer::read(const Completion& completion) {
  // The host's span holds the device's, and on an idle machine not much more.
  constexpr double kClockMismatch = 1.1;
  constexpr double kSubmissionNs = 2 * kNsPerMs;
  constexpr double kLongestDelayNs = 100 * kNsPerMs;

  const auto& stamps = completion.stamps;
  const auto ns = [&](uint64_t ticks) { return static_cast<double>(ticks) * info_.tick_ns; };
  const double device_ns = ns(ticks_between(stamps.front(), stamps.back()));
  if (device_ns > completion.host_ns * kClockMismatch + kSubmissionNs ||
      device_ns * 10 + kLongestDelayNs < completion.host_ns) {
    return std::nullopt;
  }

  // A process that was stopped and continued has not used up its budget.
  Spans spans{.elapsed_ns = std::min(completion.host_ns, 2 * device_ns + kSubmissionNs),
              .host_ns = completion.host_ns};
  uint64_t step = step_ticks_;
  for (size_t i = 1; i + 1 < stamps.size(); i += 2) {
    const uint64_t ticks = ticks_between(stamps[i], stamps[i + 1]);
    if (ticks == 0 || ns(ticks) > device_ns) return std::nullopt;
    step = std::gcd(step, ticks);
    spans.ns.push_back(ns(ticks));
  }
  step_ticks_ = step;
  return spans;
}

double Timer::step_ns() const {
  return static_cast<double>(std::max<uint64_t>(step_ticks_, 1)) * info_.tick_ns;
}

}  // namespace gpubench
