#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <limits>
#include <type_traits>
#include <utility>

#include "ops/fold.hpp"

namespace gpubench {

// The host's serial fold of some elements, which knows how far a float result may stray from it.
template <class T, Op op>
class Running {
  static constexpr bool kRounds = std::is_floating_point_v<T> && op <= Op::kMul;
  // No type is wider than double everywhere, so a fold of doubles keeps its rounding errors apart.
  static constexpr bool kCompensates = kRounds && std::is_same_v<T, double>;
  using Wide = std::conditional_t<kRounds, double, T>;

 public:
  void add(T element) {
    join(element, 0);
    if constexpr (kRounds) {
      const double magnitude = std::abs(static_cast<double>(element));
      weight_ += op == Op::kAdd ? magnitude : static_cast<double>(magnitude != 1);
    }
  }

  void add(const Running& later) {
    join(later.value_, later.error_);
    weight_ += later.weight_;
  }

  [[nodiscard]] T value() const {
    if constexpr (kCompensates) {
      if (std::isfinite(error_)) return value_ + error_;
    }
    return static_cast<T>(value_);
  }

  // Devices may flush subnormals, and the sign of a zero is not checked.
  [[nodiscard]] bool accepts(T found, double slack) const {
    if (found == value()) return true;
    if constexpr (kRounds) {
      return std::abs(found - value_ - error_) <= tolerance(slack);
    } else if constexpr (std::is_floating_point_v<T>) {
      return std::abs(found) < std::numeric_limits<T>::min() &&
             std::abs(value_) < std::numeric_limits<T>::min();
    }
    return false;
  }

  // The least and the greatest value of a range that it accepts.
  [[nodiscard]] std::pair<T, T> bounds(double slack) const {
    if constexpr (kRounds) {
      const auto inward = [&](Wide margin) {
        constexpr Wide kMax = std::numeric_limits<T>::max();
        const auto rounded = static_cast<T>(std::clamp(value_ + (error_ + margin), -kMax, kMax));
        return accepts(rounded, slack) ? rounded : std::nextafter(rounded, value());
      };
      return {inward(-tolerance(slack)), inward(tolerance(slack))};
    }
    return {value(), value()};
  }

 private:
  void join(Wide later, double later_error) {
    const Wide joined = combine(value_, later);
    if constexpr (kCompensates && op == Op::kAdd) {
      const double later_part = joined - value_;
      error_ += (value_ - (joined - later_part)) + (later - later_part) + later_error;
    } else if constexpr (kCompensates) {
      error_ = error_ * later + (std::fma(value_, later, -joined) + value_ * later_error);
    }
    value_ = joined;
  }

  // A sum may be off by `slack` epsilons times the sum of its elements' magnitudes, and a product
  // by as many times the root of the number of factors that can round, relatively.
  [[nodiscard]] Wide tolerance(double slack) const {
    using Limits = std::numeric_limits<T>;
    const Wide scale = op == Op::kAdd ? weight_ : std::sqrt(weight_) * std::abs(value_);
    return slack * (Limits::epsilon() * scale + Limits::min());
  }

  static constexpr Wide identity() {
    using Limits = std::numeric_limits<T>;
    if constexpr (op == Op::kMul) return 1;
    if constexpr (op == Op::kMin) return Limits::has_infinity ? Limits::infinity() : Limits::max();
    if constexpr (op == Op::kMax) return Limits::has_infinity ? -Limits::infinity() : Limits::min();
    if constexpr (op == Op::kAnd) return ~T{0};
    return 0;
  }

  static Wide combine(Wide left, Wide right) {
    // Signed integers wrap, as they do on the device.
    using Wrapping = std::conditional_t<std::is_same_v<T, int32_t>, uint32_t, Wide>;
    const auto a = static_cast<Wrapping>(left);
    const auto b = static_cast<Wrapping>(right);
    if constexpr (op == Op::kAdd) return static_cast<Wide>(a + b);
    if constexpr (op == Op::kMul) return static_cast<Wide>(a * b);
    if constexpr (op == Op::kMin) return std::min(left, right);
    if constexpr (op == Op::kMax) return std::max(left, right);
    if constexpr (op == Op::kAnd) return left & right;
    if constexpr (op == Op::kOr) return left | right;
    if constexpr (op == Op::kXor) return left ^ right;
  }

  Wide value_ = identity();
  double error_ = 0;  // what value_ lacks
  double weight_ = 0;
};

}  // namespace gpubench
