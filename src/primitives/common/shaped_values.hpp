#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <type_traits>

#include "primitives/common/fold_kind.hpp"
#include "support/numeric.hpp"
#include "support/random.hpp"

namespace gpubench {

// Random elements, shaped so that a fold keeps changing along them. Plain random data saturates
// min, max, and, or and mul within a few dozen elements, after which a broken scan would pass.
//
// The positions are cut into stretches, and one random position of each is an event: a new record,
// a new bit, or a factor of two. Even variations have many records; odd ones have few, so that a
// carry must survive many tiles, and have floats whose sums and products are exact.
template <class T, Op op>
class ShapedValues {
  static constexpr bool kFloat = std::is_floating_point_v<T>;
  static constexpr bool kOrders = op == Op::kMin || op == Op::kMax;
  using Bits = std::conditional_t<sizeof(T) == 4, uint32_t, uint64_t>;
  static constexpr uint64_t kWidth = 8 * sizeof(T);
  static constexpr uint64_t kEventBits = kWidth * 3 / 4;  // the other bits are always noise
  static constexpr uint64_t kDenseStretch = 32;
  // The rest of a product's factors are 1 or -1. More would have to lie so close to 1, to keep the
  // product finite, that their rounding errors would all lean one way.
  static constexpr uint64_t kRoundedFactors = 4096;

 public:
  ShapedValues(Random random, uint64_t size, uint32_t variation)
      : noise_(random.fork(0)),
        events_(random.fork(1)),
        size_(std::max<uint64_t>(size, 1)),
        exact_(variation % 2 == 1),
        shift_(stretch_shift(size_, exact_)),
        step_((uint64_t{1} << 32) / (stretch_of(size_ - 1) + 3)),
        spread_(1 / std::sqrt(static_cast<double>(std::min(size_, kRoundedFactors) + 16))) {}

  // In epsilons. Random signs keep rounding errors from adding up.
  [[nodiscard]] double slack() const { return exact_ ? 0 : 8; }
  [[nodiscard]] uint64_t last_event() const { return event_in(stretch_of(size_ - 1)); }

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
  static int stretch_shift(uint64_t size, bool sparse) {
    uint64_t length = divide_up(size, kEventBits);
    if (kOrders) length = std::max<uint64_t>(sparse ? length : std::min(length, kDenseStretch), 4);
    return std::countr_zero(std::bit_ceil(length));
  }

  [[nodiscard]] uint64_t stretch_of(uint64_t position) const { return position >> shift_; }

  [[nodiscard]] uint64_t event_in(uint64_t stretch) const {
    const uint64_t first = stretch << shift_;
    return first + events_.below(std::min(uint64_t{1} << shift_, size_ - first), stretch);
  }

  [[nodiscard]] bool is_event(uint64_t position) const {
    return position == event_in(stretch_of(position));
  }

  [[nodiscard]] T ordered(uint64_t position, uint64_t noise) const {
    const uint64_t record = (stretch_of(position) + 1) * step_;
    const uint64_t height = (noise >> 32) * (is_event(position) ? step_ : record) >> 32;
    auto rank =
        static_cast<uint32_t>(is_event(position) ? record + step_ / 2 + height / 2 : height);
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
    if (is_event(position)) bits |= Bits{1} << stretch_of(position);
    bits = std::rotl(bits, static_cast<int>(events_.bits(size_) % kWidth));
    return static_cast<T>(op == Op::kOr ? bits : ~bits);
  }

  // Signs are random, so that partial sums and products stay small in whatever order they are made.
  [[nodiscard]] T exact_float(uint64_t position, uint64_t noise) const {
    const T sign = static_cast<T>(static_cast<int>(noise & 2) - 1);
    if constexpr (op == Op::kAdd) return sign * static_cast<T>(static_cast<int>(noise >> 61) + 1);
    if (!is_event(position)) return sign;
    return (noise & 4) != 0 ? sign * 2 : sign / 2;
  }

  [[nodiscard]] T rounded_float(uint64_t noise) const {
    const double centred = static_cast<double>(static_cast<int64_t>(noise | 1)) * 0x1p-63;
    if constexpr (op == Op::kAdd) return static_cast<T>(centred);
    const bool rounds = (noise >> 2 & 0x3FFFFFFF) * size_ >> 30 < kRoundedFactors;
    return static_cast<T>((static_cast<int>(noise & 2) - 1) * (rounds ? 1 + centred * spread_ : 1));
  }

  Random noise_;
  Random events_;
  uint64_t size_;
  bool exact_;
  int shift_;
  uint64_t step_;  // between one record and the next
  double spread_;  // of factors around 1
};

}  // namespace gpubench
