#pragma once

#include <optional>

#include "measure/clock_evidence.hpp"
#include "measure/statistics.hpp"

namespace gpubench {

struct Timing {
  Samples samples;
  Summary summary;
  bool precise = false;  // the interval met the precision that was asked for
  ClockEvidence clock;
  std::optional<double> host_ns;  // the part of the median spent in a finish on the host
};

}  // namespace gpubench
