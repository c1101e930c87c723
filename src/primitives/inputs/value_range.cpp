#include "primitives/inputs/value_range.hpp"

#include <cmath>

#include "primitives/folds/fold.hpp"
#include "support/numbers.hpp"

namespace gpubench {

double ValueRange::uniform(double unit, bool is_whole) const {
  if (!is_whole) return std::lerp(high, low, unit);
  return std::min(low + std::floor((1 - unit) * (high - low + 1)), high);
}

double ValueRange::at(const Random& random, uint64_t position, uint32_t variation,
                      bool is_whole) const {
  constexpr double kRare = 1e-3;
  const double unit = random.unit(position);
  const uint32_t kind = variation % 5;
  if (kind == 0) return uniform(unit, is_whole);
  return (kind % 2 == 1) != (kind > 2 && unit < kRare) ? high : low;
}

std::optional<ValueRange> value_range_of(const Settings& settings, Fold fold) {
  const auto text = settings.find(kValueRange);
  if (!text) return std::nullopt;
  const auto [low, high] = parse_interval(*text).value_or(std::pair(0.0, 0.0));
  const ScalarType type = scalar_of(fold.type);
  if (!type.holds(low) || !type.holds(high))
    throw BadSetting(kValueRange,
                     fmt::format("found {}; expected numbers that {} holds", *text, type.name()));
  const double largest_sum = std::max(-low, high) * kMostElements;
  if (fold.rounds() && (fold.op == Op::kMul || largest_sum > type.most()))
    throw BadSetting(kValueRange, "a total of such floats could leave the type's range");
  return ValueRange{low, high};
}

}  // namespace gpubench
