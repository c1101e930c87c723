#include "primitives/common/fold.hpp"

#include <array>

namespace gpubench {

namespace {

const char* operator_macro(Op op) {
  constexpr std::array kMacros{"GB_ADD", "GB_MUL", "GB_MIN", "GB_MAX", "GB_AND", "GB_OR", "GB_XOR"};
  return kMacros.at(static_cast<size_t>(op));
}

// Both words of a 64-bit element are the same.
uint32_t winning_word(Fold fold) {
  constexpr std::array<uint32_t, 5> kLeast{0, 0x80000000, 0xFF7FFFFF, 0, 0xFFEFFFFF};
  constexpr std::array<uint32_t, 5> kGreatest{~0U, 0x7FFFFFFF, 0x7F7FFFFF, ~0U, 0x7FEFFFFF};
  if (fold.orders())
    return (fold.op == Op::kMin ? kLeast : kGreatest).at(static_cast<size_t>(fold.type));
  if (fold.op == Op::kAnd) return 0;
  return fold.op == Op::kOr ? ~0U : kGuardWord;
}

}  // namespace

Fold Fold::from(const Settings& settings) {
  const Fold fold{settings.get(kType), settings.get(kOp)};
  if (fold.is_float() && fold.op >= Op::kAnd) {
    throw BadSetting(
        kOp, fmt::format("found \"{}\"; expected add, mul, min or max for {}",
                         Settings::name_of(kOp, fold.op), Settings::name_of(kType, fold.type)));
  }
  return fold;
}

std::string Fold::text() const {
  return fmt::format("{} {}", Settings::name_of(kType, type), Settings::name_of(kOp, op));
}

std::string glsl_type(ElementType type, uint32_t components) {
  constexpr std::array kScalars{"uint", "int", "float", "uint64_t", "double"};
  constexpr std::array kVectors{"uvec", "ivec", "vec", "u64vec", "dvec"};
  const auto index = static_cast<size_t>(type);
  return components == 1 ? kScalars.at(index) : fmt::format("{}{}", kVectors.at(index), components);
}

Defines with_fold_macros(Fold fold, Defines macros) {
  macros.insert({{"BENCH_TYPE", glsl_type(fold.type, 1)},
                 {"BENCH_BYTES", std::to_string(fold.bytes())},
                 {"BENCH_OP", operator_macro(fold.op)}});
  return macros;
}

Port source_port(Fold fold, uint64_t elements) {
  const uint64_t bytes = elements * fold.bytes();
  return {.name = "source", .bytes = bytes, .least_bytes = bytes, .guard = winning_word(fold)};
}

Port target_port(Fold fold, uint64_t elements) {
  const uint64_t bytes = elements * fold.bytes();
  Port port{"target", Role::kOutput, bytes, bytes};
  if (fold.rounds()) port.leeway = fold.bytes() == 4 ? Leeway::kRounding32 : Leeway::kRounding64;
  return port;
}

void plan_fold(Planner& planner, Fold fold) {
  if (fold.type == ElementType::kF64) planner.require(Feature::kFloat64);
  if (fold.type == ElementType::kU64) {
    planner.require(Feature::kInt64);
    if (planner.lanes() > 1) planner.require(Feature::kSubgroupInt64);
  }
  planner.define("OP", operator_macro(fold.op));
  planner.define("VALUE", glsl_type(fold.type, 1));
  planner.define("VALUE_BYTES", fold.bytes());
  planner.define("Chunk", glsl_type(fold.type, static_cast<uint32_t>(16 / fold.bytes())));
}

}  // namespace gpubench
