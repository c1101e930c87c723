// Which cases a conformance sweep runs.
#pragma once

#include <cstdint>
#include <vector>

#include "config/config.hpp"

namespace gpubench {

// A variant to sweep, and the values that stay as they are.
struct SweptVariant {
  std::string name;  // of its workloads
  std::shared_ptr<const Primitive> primitive;
  std::shared_ptr<const Variant> variant;
  Settings fixed;
};

std::vector<SweptVariant> variants_to_sweep(const Catalogue& catalogue);

// The variants that a config names, with the values that it gives, other than sizes and layouts.
std::vector<SweptVariant> variants_to_sweep(const Config& config);

struct SweepDepth {
  bool full = false;  // every combination on every input, in place of pairs
  double share = 1;   // of the combinations; each variant keeps its defaults
  uint64_t seed = 1;  // chooses the share
};

// The same for plans whose kernels compile to the same code.
using CodeFingerprint = std::function<uint64_t(const Plan&)>;

// Adds a workload for each case to the config's own. What the device cannot run appears once for
// each reason, to be skipped.
Config sweep_cases(Config config, const std::vector<SweptVariant>& variants,
                   const DeviceInfo& device, const CodeFingerprint& fingerprint, SweepDepth depth);

}  // namespace gpubench
