#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <type_traits>

#include "base/numeric.hpp"
#include "ops/fold.hpp"
#include "primitives/folds/events.hpp"
#include "support/random.hpp"

namespace gpubench {

// Random elements, shaped so that a fold keeps changing along them. Plain random data saturates
// min, max, and, or and mul within a few dozen elements, after which a broken scan would pass.
//
// The timed input has many records. An exact one has few, so that a carry must survive many tiles,
// and has floats whose sums and products are exact. Stored results name the timed input by its
// fingerprint, so its values must never change.
template <class T, Op op>
class ShapedValues {
  static constexpr bool kFloat = std::is_floating_point_v<T>;
  static constexpr bool kOrders = op == Op::kMin || op == Op::kMax;
  using Bits = BitsOf<T>;
  static constexpr uint64_t kWidth = 8 * sizeof(T);
  static constexpr uint64_t kEventBits = kMostSparseEvents<T>;  // the other bits are always noise
  static constexpr uint64_t kDenseStretch = 32;
  // The rest of a product's factors are 1 or -1. More would have to lie so close to 1, to keep the
  // product finite, that their rounding errors would all lean one way.
  static constexpr uint64_t kRoundedFactors = 4096;

 public:
  ShapedValues(Random random, uint64_t size, bool exact)
      : noise_(random.fork(0)),
        size_(std::max<uint64_t>(size, 1)),
        exact_(exact),
        events_(random.fork(1), size_, stretch_length(size_, exact)),
        rotation_(static_cast<int>(random.fork(1).bits(size_) % kWidth)),
        step_((uint64_t{1} << 32) / (events_.stretches() + 2)),
        spread_(1 / std::sqrt(static_cast<double>(std::min(size_, kRoundedFactors) + 16))) {}

  // In epsilons. Random signs keep rounding errors from adding up.
  [[nodiscard]] double slack() const { return exact_ ? 0 : 8; }
  [[nodiscard]] uint64_t last_event() const { return events_.last(); }

  T operator[](uint64_t position) const {
    const uint64_t noise = noise_.bits(position);
    if constexpr (kOrders) {
      return ordered(position, noise);
    } else if constexpr (op == Op::kAnd || op == Op::kOr) {
      return bitwise(position, noise);
    } else if constexpr (kFloat) {
      return exact_ ? exact_float(position, noise) : rounded_float(noise);
    } else {
      return static_cast<T>(op == Op::kMul ? noise | 1 : noise);  // odd factors never reach zero
    }
  }

 private:
  static uint64_t stretch_length(uint64_t size, bool sparse) {
    const uint64_t length = divide_up(size, kEventBits);
    if (!kOrders) return length;
    return std::max<uint64_t>(sparse ? length : std::min(length, kDenseStretch), 4);
  }

  [[nodiscard]] T ordered(uint64_t position, uint64_t noise) const {
    const uint64_t record = (events_.stretch_of(position) + 1) * step_;
    const uint64_t height = (noise >> 32) * (events_.is_at(position) ? step_ : record) >> 32;
    auto rank =
        static_cast<uint32_t>(events_.is_at(position) ? record + step_ / 2 + height / 2 : height);
    if (op == Op::kMin) rank = ~rank;
    if constexpr (std::is_unsigned_v<T>) {
      return static_cast<T>((uint64_t{rank} << 32 | (noise & 0xFFFFFFFF)) >> (64 - kWidth));
    } else {
      return static_cast<T>(static_cast<int32_t>(rank ^ 0x80000000));
    }
  }

  [[nodiscard]] T bitwise(uint64_t position, uint64_t noise) const {
    // Two draws make a noise bit rare enough not to saturate a short segment at once.
    auto bits = static_cast<Bits>(static_cast<Bits>(noise & noise >> 16) << kEventBits);
    if (events_.is_at(position)) bits |= Bits{1} << events_.stretch_of(position);
    bits = std::rotl(bits, rotation_);
    return static_cast<T>(op == Op::kOr ? bits : ~bits);
  }

  // Signs are random, so that partial sums and products stay small in whatever order they are made.
  [[nodiscard]] T exact_float(uint64_t position, uint64_t noise) const {
    const T sign = static_cast<T>(static_cast<int>(noise & 2) - 1);
    if constexpr (op == Op::kAdd) return sign * static_cast<T>(static_cast<int>(noise >> 61) + 1);
    if (!events_.is_at(position)) return sign;
    return (noise & 4) != 0 ? sign * 2 : sign / 2;
  }

  [[nodiscard]] T rounded_float(uint64_t noise) const {
    const double centred = static_cast<double>(static_cast<int64_t>(noise | 1)) * 0x1p-63;
    if constexpr (op == Op::kAdd) return static_cast<T>(centred);
    const bool rounds = (noise >> 2 & 0x3FFFFFFF) * size_ >> 30 < kRoundedFactors;
    return static_cast<T>((static_cast<int>(noise & 2) - 1) * (rounds ? 1 + centred * spread_ : 1));
  }

  Random noise_;
  uint64_t size_;
  bool exact_;
  Events events_;
  int rotation_;   // of the bits of and and or
  uint64_t step_;  // between one record and the next
  double spread_;  // of factors around 1
};

}  // namespace gpubench
