// Generated inputs for a kernel that is right only on some values.
#pragma once

#include <optional>

#include "ops/fold.hpp"
#include "plan/settings.hpp"
#include "support/random.hpp"

namespace gpubench {

inline const Key<std::string> kValueRange{{
    .name = "value_range",
    .help = "every generated input stays within it",
    .domain = Interval{},
}};

struct ValueRange {
  double low = 0;
  double high = 0;

  // Whole numbers have equal chances, the two ends included. `unit` is in (0, 1].
  [[nodiscard]] double uniform(double unit, bool is_whole) const;
  // Variations are uniform, or else at one end, with or without rare elements at the other.
  [[nodiscard]] double at(const Random& random, uint64_t position, uint32_t variation,
                          bool is_whole) const;
};

// Throws BadSetting if the fold's type cannot hold the range, or its totals could overflow.
std::optional<ValueRange> value_range_of(const Settings& settings, Fold fold);

}  // namespace gpubench
