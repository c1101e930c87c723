// The "measure" object of a config.
#pragma once

#include <cstdint>
#include <optional>

#include "plan/device_info.hpp"
#include "plan/settings.hpp"

namespace gpubench {

enum class Cache : uint8_t { kCold, kWarm };

const Parameters& measure_parameters();

// Fills in the defaults, some of which depend on the device.
Settings resolve_measure(const Settings& given, const DeviceInfo& device);

struct MeasurePolicy {
  explicit MeasurePolicy(const Settings& resolved);

  Cache cache;
  uint64_t evict_bytes;
  double precision;  // half the confidence interval, as a share of the median
  double budget_ns;
  double clock_tolerance;
  std::optional<double> max_run_ns;
  bool per_pass;
  uint32_t checked_runs;
};

}  // namespace gpubench
