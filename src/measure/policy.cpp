#include "measure/policy.hpp"

#include "base/numeric.hpp"

namespace gpubench {
namespace {

const Key<Cache> kCache{{
    .name = "cache",
    .help = "cold evicts the caches before each sample; warm runs the case just before",
    .domain = Choice{{"cold", "warm"}},
    .fallback = "cold",
}};

const Key<uint64_t> kEvictBytes{{
    .name = "evict_bytes",
    .help = "size of the read that evicts (default 256Mi; 64Mi integrated, 4Mi software)",
    .domain = Whole{.least = 64 * kKiB, .most = 2 * kGiB},
}};

const Key<double> kPrecision{{
    .name = "precision_percent",
    .help = "sampling stops once the 95% interval is within this much of the median",
    .domain = Real{.most = 100},
    .fallback = 0.5,
}};

const Key<double> kBudget{{
    .name = "budget_ms",
    .help = "sampling of a case stops after this long, once it has its fewest samples",
    .domain = Real{.most = 600'000},
    .fallback = 150.0,
}};

const Key<double> kClockTolerance{{
    .name = "clock_tolerance_percent",
    .help = "how far the device may fall below its peak speed before samples are taken again",
    .domain = Real{.most = 1000},
    .fallback = 3.0,
}};

const Key<double> kMaxRun{{
    .name = "max_run_ms",
    .help = "skip a case whose one run would take longer (default 400; 0, no limit, on software)",
    .domain = Real{.most = 3'600'000},
}};

const Key<bool> kPerPass{{
    .name = "per_pass",
    .help = "also time each pass, in samples of their own",
    .domain = Flag{},
    .fallback = false,
}};

const Key<uint32_t> kCheckedRuns{{
    .name = "checked_runs",
    .help = "runs in a row that must be right before sampling starts; your own kernels get more",
    .domain = Whole{.most = 1 << 20},
    .fallback = whole(50),
}};

uint64_t default_evict_bytes(DeviceType type) {
  if (type == DeviceType::kCpu) return 4 * kMiB;
  return type == DeviceType::kIntegrated ? 64 * kMiB : 256 * kMiB;
}

}  // namespace

const Parameters& measure_parameters() {
  static const Parameters parameters{&kCache,          &kEvictBytes, &kPrecision, &kBudget,
                                     &kClockTolerance, &kMaxRun,     &kPerPass,   &kCheckedRuns};
  return parameters;
}

Settings resolve_measure(const Settings& given, const DeviceInfo& device) {
  // Below the half second of the strictest known watchdog.
  constexpr double kWatchdogSafeMs = 400;
  return Settings()
      .set(kEvictBytes, default_evict_bytes(device.identity.type))
      .set(kMaxRun, device.is_software() ? 0 : kWatchdogSafeMs)
      .with(given)
      .with_fallbacks(measure_parameters());
}

MeasurePolicy::MeasurePolicy(const Settings& resolved)
    : cache(resolved.get(kCache)),
      evict_bytes(resolved.get(kEvictBytes)),
      precision(resolved.get(kPrecision) / 100),
      budget_ns(resolved.get(kBudget) * kNsPerMs),
      clock_tolerance(resolved.get(kClockTolerance) / 100),
      per_pass(resolved.get(kPerPass)),
      checked_runs(resolved.get(kCheckedRuns)) {
  if (const double limit = resolved.get(kMaxRun); limit > 0) max_run_ns = limit * kNsPerMs;
}

}  // namespace gpubench
