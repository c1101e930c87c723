// The elements of the patterns that aim at a kernel's arithmetic. Each class gives the element at a
// position from that position's random bits. All have exact answers, in any order of operations.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <limits>

#include "primitives/folds/events.hpp"
#include "primitives/folds/value_pattern.hpp"

namespace gpubench {

struct EdgeSpec {
  Pattern pattern;
  Events events;
  uint64_t longest;  // the most elements that one total takes in
  uint64_t bits;     // random, and the same for the whole input
};

// In ascending order, with zero in the middle where the type has a sign.
template <class T>
constexpr std::array<T, 9> extremes_of() {
  using Limits = std::numeric_limits<T>;
  constexpr T kMax = Limits::max();
  if constexpr (std::is_floating_point_v<T>) {
    constexpr T kInfinity = Limits::infinity();
    return {-kInfinity, -kMax, -1, -Limits::min(), 0, Limits::min(), 1, kMax, kInfinity};
  } else {
    constexpr T kHalfWord = T{1} << (4 * sizeof(T));
    if constexpr (std::is_signed_v<T>) {
      return {-kMax - 1, -kMax, -kHalfWord, -1, 0, 1, kHalfWord, kMax - 1, kMax};
    } else {
      return {0, 1, 2, kHalfWord - 1, kHalfWord, kMax / 2, kMax / 2 + 1, kMax - 1, kMax};
    }
  }
}

// For min and max. Records climb through a range of the type, and every other element misses its
// record by a distance of any size from one step up, so that each bit decides some comparison.
template <class T, Op op>
class OrderedEdges {
  using Key = BitsOf<T>;  // an unsigned number that orders as the values do
  static constexpr int kWidth = 8 * sizeof(T);
  static constexpr Key kSign = Key{1} << (kWidth - 1);

 public:
  explicit OrderedEdges(const EdgeSpec& spec) : spec_(spec) {
    if constexpr (std::is_floating_point_v<T>) {
      // For f64, well outside the range of f32.
      const T large = std::ldexp(T{1}, sizeof(T) == 4 ? 20 : 200);
      least_ = spec.pattern == Pattern::kLow ? ~std::bit_cast<Key>(-large)
                                             : std::bit_cast<Key>(1 / large) | kSign;
      span_ = std::bit_cast<Key>(large) - std::bit_cast<Key>(1 / large);
    } else {
      least_ = spec.pattern == Pattern::kLow ? 0 : kSign;
      span_ = kSign - 1;
    }
    if (spec.pattern == Pattern::kFine) {
      const Key low_half = (Key{1} << (kWidth / 2)) - 1;
      least_ = (least_ + span_ / 2 + static_cast<Key>(spec.bits % (span_ / 16))) & ~low_half;
      span_ = low_half;
    }
    step_ = static_cast<Key>(span_ / (spec.events.stretches() + 2));
  }

  T operator()(uint64_t position, uint64_t noise) const {
    if (spec_.pattern == Pattern::kExtremes || spec_.pattern == Pattern::kZero)
      return extreme(position, noise);
    // The last stretch may be short, so the one before also misses the last record. In the high
    // pattern all do, so that in a reduction the winner meets near misses in its own thread.
    const uint64_t own = spec_.events.stretch_of(position);
    const uint64_t last = spec_.events.stretches() - 1;
    const uint64_t stretch = spec_.pattern == Pattern::kHigh || own + 1 == last ? last : own;
    const uint64_t record = (stretch + 1) * step_ + (Random(spec_.bits).bits(stretch) >> 1) % step_;
    uint64_t height = record;
    if (own != stretch || !spec_.events.is_at(position)) {
      const auto distance = static_cast<Key>(noise >> (64 - kWidth)) >> noise % kWidth;
      height = distance < record ? record - 1 - distance : distance % record;
    }
    return value_of(static_cast<Key>(least_ + (op == Op::kMax ? height : span_ - height)));
  }

 private:
  static T value_of(Key key) {
    if constexpr (std::is_floating_point_v<T>) {
      return std::bit_cast<T>(key >= kSign ? key ^ kSign : ~key);
    } else {
      return static_cast<T>(std::is_signed_v<T> ? key ^ kSign : key);
    }
  }

  [[nodiscard]] T extreme(uint64_t position, uint64_t noise) const {
    static constexpr auto kExtremes = extremes_of<T>();
    const uint64_t top = spec_.pattern == Pattern::kZero ? 4 : 8;
    const bool is_event = spec_.events.is_at(position);
    const uint64_t reached =
        (spec_.events.stretch_of(position) + (is_event ? 1 : 0)) * top / spec_.events.stretches();
    const uint64_t rank = is_event ? reached : (noise >> 32) * (reached + 1) >> 32;
    return kExtremes[op == Op::kMax ? rank : 8 - rank];
  }

  EdgeSpec spec_;
  Key least_ = 0;
  Key span_ = 0;
  Key step_ = 0;  // between one record and the next
};

// For and and or. Between the low and the high pattern, each bit changes once and stays once.
template <class T, Op op>
class BitwiseEdges {
 public:
  explicit BitwiseEdges(const EdgeSpec& spec) : spec_(spec) {}

  T operator()(uint64_t position, uint64_t /*noise*/) const {
    BitsOf<T> bits = 0;
    if (spec_.pattern == Pattern::kExtremes) {
      if (position == spec_.events.last()) bits = ~bits;
    } else if (spec_.events.is_at(position)) {
      const uint64_t stretches = spec_.events.stretches();
      for (uint64_t pair = stretches - 1 - spec_.events.stretch_of(position); pair < 4 * sizeof(T);
           pair += stretches) {
        bits |= BitsOf<T>{spec_.pattern == Pattern::kLow ? 1U : 2U} << (2 * pair);
      }
    }
    return static_cast<T>(op == Op::kOr ? bits : ~bits);
  }

 private:
  EdgeSpec spec_;
};

// For the integers' add, xor and mul. Factors are odd but for a few twos, since zero would stay.
template <class T, Op op>
class WrappingEdges {
  static constexpr BitsOf<T> kSign = BitsOf<T>{1} << (8 * sizeof(T) - 1);

 public:
  explicit WrappingEdges(const EdgeSpec& spec) : spec_(spec) {}

  T operator()(uint64_t position, uint64_t noise) const {
    static constexpr auto kExtremes = extremes_of<T>();
    auto bits = static_cast<BitsOf<T>>(noise);
    if (spec_.pattern == Pattern::kLow) bits |= kSign;
    if (spec_.pattern == Pattern::kHigh) bits &= ~kSign;
    if (spec_.pattern == Pattern::kExtremes) bits = kExtremes[(noise >> 32) * 9 >> 32];
    if constexpr (op == Op::kMul) {
      if (spec_.pattern == Pattern::kZero && position == spec_.events.last()) return 0;
      bits |= 1;
      if (spec_.pattern == Pattern::kExtremes && spec_.events.is_at(position)) bits *= 2;
    }
    return static_cast<T>(bits);
  }

 private:
  EdgeSpec spec_;
};

// For float sums and products, which fill the mantissa and never round. Any loss of precision
// shows.
template <class T, Op op>
class FloatEdges {
  using Limits = std::numeric_limits<T>;
  static constexpr double kFull = static_cast<double>(uint64_t{1} << Limits::digits);

 public:
  explicit FloatEdges(const EdgeSpec& spec)
      : spec_(spec),
        longest_(static_cast<double>(spec.longest)),
        period_mask_(std::bit_ceil(spec.longest) - 1),
        wide_position_((spec.bits >> 32) % divide_up(spec.longest, 2)),
        // Odd, and about three quarters of the way to the first number that rounds.
        wide_(0.75 * kFull +
              static_cast<double>(spec.bits % static_cast<uint64_t>(kFull / 16) | 1)),
        // Random signs keep any partial sum of such terms some 20 deviations from rounding.
        amplitude_(kFull / 64 / std::sqrt(longest_)),
        unit_(std::ldexp(1.0, unit_exponent(spec.pattern))) {}

  T operator()(uint64_t position, uint64_t noise) const {
    // A total takes in at most one element that fills the mantissa by itself.
    const bool is_wide = (position & period_mask_) == wide_position_;
    if constexpr (op == Op::kAdd) {
      return static_cast<T>(term(is_wide, noise) * unit_);
    } else {
      return static_cast<T>(factor(position, is_wide, noise));
    }
  }

 private:
  static int unit_exponent(Pattern pattern) {
    // A product leaves room for its twos and halves.
    constexpr int kRoom = op == Op::kAdd ? 0 : kMostSparseEvents<T> + 2;
    if (pattern == Pattern::kLow) return Limits::min_exponent - 1 + kRoom;
    if (pattern == Pattern::kHigh) return Limits::max_exponent - Limits::digits - 1 - kRoom;
    return -Limits::digits;
  }

  // A whole number of units.
  [[nodiscard]] double term(bool is_wide, uint64_t noise) const {
    const double share = static_cast<double>(static_cast<int64_t>(noise >> 11)) * 0x1p-53;
    if (spec_.pattern == Pattern::kFine) {
      return is_wide ? wide_
                     : static_cast<double>(static_cast<int64_t>((2 * share - 1) * amplitude_));
    }
    // Terms of one sign must total less than kFull, so in a very long input most are zero.
    const double mean = kFull / 2 / longest_;
    const int64_t units = mean < 1 ? static_cast<int64_t>(share < mean)
                                   : static_cast<int64_t>(share * (2 * mean - 2)) + 1;
    return static_cast<double>(spec_.pattern == Pattern::kLow ? -units : units);
  }

  [[nodiscard]] double factor(uint64_t position, bool is_wide, uint64_t noise) const {
    if (spec_.pattern == Pattern::kZero && position == spec_.events.last()) return 0;
    const bool is_negative =
        spec_.pattern == Pattern::kLow || (spec_.pattern != Pattern::kHigh && (noise & 2) != 0);
    const double sign = is_negative ? -1 : 1;
    if (is_wide) return sign * wide_ * unit_;
    if (!spec_.events.is_at(position)) return sign;
    return (noise & 4) != 0 ? sign * 2 : sign / 2;
  }

  EdgeSpec spec_;
  double longest_;
  uint64_t period_mask_;
  uint64_t wide_position_;
  double wide_;
  double amplitude_;
  double unit_;
};

template <class T, Op op>
using EdgeValues = std::conditional_t<
    op == Op::kMin || op == Op::kMax, OrderedEdges<T, op>,
    std::conditional_t<
        op == Op::kAnd || op == Op::kOr, BitwiseEdges<T, op>,
        std::conditional_t<std::is_floating_point_v<T>, FloatEdges<T, op>, WrappingEdges<T, op>>>>;

}  // namespace gpubench
