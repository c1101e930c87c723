#pragma once

#include <cstdint>

namespace gpubench {

// The times of two fixed pieces of work, which show how fast the device's clocks are running.
struct Canary {
  double shader_ns = 0;
  double memory_ns = 0;  // 0 on a software device, which has no memory clock to watch
};

// Why a case's samples can, or cannot, be taken as made at the device's peak.
struct ClockEvidence {
  bool steady = false;
  Canary slowest;  // around the samples that were kept
  Canary peak;
  uint32_t retaken_samples = 0;
};

}  // namespace gpubench
