#include "primitives/folds/float_range.hpp"

#include <cmath>
#include <limits>
#include <span>

#include <fmt/format.h>

namespace gpubench {
namespace {

enum class Leaves : uint8_t { kInNoOrder, kInSomeOrders, kInThisOrder };

// Where the magnitudes overflow, so would the bound on the error, whatever the order.
template <class T>
Leaves sum_leaves_range(std::span<const T> terms) {
  double magnitudes = 0;
  for (const T term : terms) magnitudes += std::abs(term);
  return magnitudes <= std::numeric_limits<T>::max() ? Leaves::kInNoOrder : Leaves::kInThisOrder;
}

template <class T>
Leaves product_leaves_range(std::span<const T> factors, bool backward) {
  using Limits = std::numeric_limits<T>;
  const auto is_outside = [](double log) {
    return !(log >= Limits::min_exponent - 1 && log < Limits::max_exponent);
  };
  // The logarithms of the product of the factors above one, and of those below.
  double growth = 0;
  double decay = 0;
  bool is_zero = false;
  for (size_t step = 0; step < factors.size(); ++step) {
    const double factor = std::abs(factors[backward ? factors.size() - 1 - step : step]);
    is_zero |= factor == 0;
    if (factor == 0) continue;
    (factor > 1 ? growth : decay) += std::log2(factor);
    if (std::isinf(factor) || (!is_zero && is_outside(growth + decay))) return Leaves::kInThisOrder;
  }
  return is_outside(growth) || is_outside(decay) ? Leaves::kInSomeOrders : Leaves::kInNoOrder;
}

template <class T>
Leaves leaves_range(Op op, const T* elements, const Layout& segments, bool backward) {
  Leaves worst = Leaves::kInNoOrder;
  for (uint64_t segment = 0; segment < segments.items(); ++segment) {
    const std::span own(elements + segments.begin(segment), segments.count(segment));
    worst = std::max(worst,
                     op == Op::kAdd ? sum_leaves_range(own) : product_leaves_range(own, backward));
  }
  return worst;
}

}  // namespace

std::optional<RangeRisk> range_risk(Fold fold, const void* elements, const Layout& segments,
                                    bool backward) {
  const bool is_narrow = fold.type == ElementType::kF32;
  const Leaves leaves =
      is_narrow ? leaves_range(fold.op, static_cast<const float*>(elements), segments, backward)
                : leaves_range(fold.op, static_cast<const double*>(elements), segments, backward);
  if (leaves == Leaves::kInNoOrder) return std::nullopt;
  return RangeRisk{
      leaves == Leaves::kInThisOrder,
      fmt::format("the data cannot be judged: a {} of these values can {} {}, so the answer "
                  "depends on the order of operations. Scale the values{}",
                  fold.op == Op::kAdd ? "sum" : "product",
                  fold.op == Op::kAdd ? "overflow" : "overflow or underflow",
                  is_narrow ? "f32" : "f64", is_narrow ? ", or use f64" : "")};
}

}  // namespace gpubench
