#include "primitives/common/fold.hpp"

#include <array>

namespace gpubench {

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

void plan_fold(Planner& planner, Fold fold) {
  if (fold.type == ElementType::kF64) planner.require(Feature::kFloat64);
  if (fold.type == ElementType::kU64) {
    planner.require(Feature::kInt64);
    if (planner.lanes() > 1) planner.require(Feature::kSubgroupInt64);
  }
  constexpr std::array kMacros{"GB_ADD", "GB_MUL", "GB_MIN", "GB_MAX", "GB_AND", "GB_OR", "GB_XOR"};
  planner.define("OP", kMacros.at(static_cast<size_t>(fold.op)));
  planner.define("VALUE", glsl_type(fold.type, 1));
  planner.define("VALUE_BYTES", fold.bytes());
  planner.define("Chunk", glsl_type(fold.type, static_cast<uint32_t>(16 / fold.bytes())));
}

}  // namespace gpubench
