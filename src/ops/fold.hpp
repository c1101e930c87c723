// The element type and operator of a scan or reduction.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <type_traits>

namespace gpubench {

class Planner;
enum class Feature : uint8_t;

enum class ElementType : uint8_t { kU32, kI32, kF32, kU64, kF64 };
enum class Op : uint8_t { kAdd, kMul, kMin, kMax, kAnd, kOr, kXor };
inline constexpr std::array<std::string_view, 5> kTypeNames{"u32", "i32", "f32", "u64", "f64"};
inline constexpr std::array<std::string_view, 7> kOpNames{"add", "mul", "min", "max",
                                                          "and", "or",  "xor"};

struct Fold {
  ElementType type = ElementType::kU32;
  Op op = Op::kAdd;

  bool operator==(const Fold&) const = default;

  [[nodiscard]] uint64_t bytes() const { return type < ElementType::kU64 ? 4 : 8; }
  [[nodiscard]] bool is_float() const {
    return type == ElementType::kF32 || type == ElementType::kF64;
  }
  [[nodiscard]] bool rounds() const { return is_float() && op <= Op::kMul; }
  [[nodiscard]] bool orders() const { return op == Op::kMin || op == Op::kMax; }
  [[nodiscard]] bool orders_doubles() const { return type == ElementType::kF64 && orders(); }
  // Whether a few elements decide the result, whatever the others are.
  [[nodiscard]] bool selects() const { return op >= Op::kMin && op <= Op::kOr; }
  [[nodiscard]] std::string text() const;
};

// GLSL's name for a vector of `components` elements, or for the scalar.
std::string glsl_type(ElementType type, uint32_t components);
// The GLSL library's name for the operator.
const char* operator_macro(Op op);

// What a device must have, to be trusted with a float's identity for min or max.
Feature infinities_of(Fold fold);

// Requires the type's features and defines the macros of kernels/fold/fold.glsl.
// Call it after choosing whether to use subgroups.
void plan_fold(Planner& planner, Fold fold);

// Calls `visit.template operator()<T, op>()` with the fold as template arguments.
template <class Visitor>
auto visit_fold(Fold fold, Visitor visit) {
  const auto with_type = [&]<class T>() {
    if constexpr (std::is_integral_v<T>) {
      if (fold.op == Op::kAnd) return visit.template operator()<T, Op::kAnd>();
      if (fold.op == Op::kOr) return visit.template operator()<T, Op::kOr>();
      if (fold.op == Op::kXor) return visit.template operator()<T, Op::kXor>();
    }
    if (fold.op == Op::kMul) return visit.template operator()<T, Op::kMul>();
    if (fold.op == Op::kMin) return visit.template operator()<T, Op::kMin>();
    if (fold.op == Op::kMax) return visit.template operator()<T, Op::kMax>();
    return visit.template operator()<T, Op::kAdd>();
  };
  if (fold.type == ElementType::kI32) return with_type.template operator()<int32_t>();
  if (fold.type == ElementType::kF32) return with_type.template operator()<float>();
  if (fold.type == ElementType::kU64) return with_type.template operator()<uint64_t>();
  if (fold.type == ElementType::kF64) return with_type.template operator()<double>();
  return with_type.template operator()<uint32_t>();
}

}  // namespace gpubench
