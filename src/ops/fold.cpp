#include "ops/fold.hpp"

#include "plan/planner.hpp"

namespace gpubench {

std::string Fold::text() const {
  return fmt::format("{} {}", kTypeNames.at(static_cast<size_t>(type)),
                     kOpNames.at(static_cast<size_t>(op)));
}

const char* operator_macro(Op op) {
  constexpr std::array kMacros{"GB_ADD", "GB_MUL", "GB_MIN", "GB_MAX", "GB_AND", "GB_OR", "GB_XOR"};
  return kMacros.at(static_cast<size_t>(op));
}

std::string glsl_type(ElementType type, uint32_t components) {
  constexpr std::array kScalars{"uint", "int", "float", "uint64_t", "double"};
  constexpr std::array kVectors{"uvec", "ivec", "vec", "u64vec", "dvec"};
  const auto index = static_cast<size_t>(type);
  return components == 1 ? kScalars.at(index) : fmt::format("{}{}", kVectors.at(index), components);
}

Feature infinities_of(Fold fold) {
  return fold.bytes() == 4 ? Feature::kFloat32Infinities : Feature::kFloat64Infinities;
}

void plan_fold(Planner& planner, Fold fold) {
  if (fold.type == ElementType::kF64) planner.require(Feature::kFloat64);
  if (fold.type == ElementType::kU64) {
    planner.require(Feature::kInt64);
    if (planner.lanes() > 1) planner.require(Feature::kSubgroupInt64);
  }
  if (fold.is_float() && fold.orders() && !planner.device().features.contains(infinities_of(fold)))
    planner.define("ORDERS_BY_BITS", 1);
  if (fold.orders_doubles()) planner.define("ORDERS_BY_COMPARING", 1);
  planner.define("OP", operator_macro(fold.op));
  planner.define("VALUE", glsl_type(fold.type, 1));
  planner.define("VALUE_BYTES", fold.bytes());
  planner.define("Chunk", glsl_type(fold.type, static_cast<uint32_t>(kQuadBytes / fold.bytes())));
}

}  // namespace gpubench
