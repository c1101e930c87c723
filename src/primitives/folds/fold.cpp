#include "primitives/folds/fold.hpp"

#include <array>
#include <cstring>

#include "primitives/folds/running.hpp"

namespace gpubench {

namespace {

// Both words of a 64-bit element are the same.
uint32_t winning_word(Fold fold) {
  constexpr std::array<uint32_t, 5> kLeast{0, 0x80000000, 0xFF7FFFFF, 0, 0xFFEFFFFF};
  constexpr std::array<uint32_t, 5> kGreatest{~0U, 0x7FFFFFFF, 0x7F7FFFFF, ~0U, 0x7FEFFFFF};
  if (fold.orders())
    return (fold.op == Op::kMin ? kLeast : kGreatest).at(static_cast<size_t>(fold.type));
  if (fold.op == Op::kAnd) return 0;
  return fold.op == Op::kOr ? ~0U : kGuardWord;
}

uint64_t identity_bits(Fold fold) {
  return visit_fold(fold, []<class T, Op op>() {
    const T identity = Running<T, op>().value();
    uint64_t bits = 0;
    std::memcpy(&bits, &identity, sizeof identity);
    return bits;
  });
}

}  // namespace

ScalarType scalar_of(ElementType type) {
  return *std::ranges::find(kScalarTypes, kTypeNames.at(static_cast<size_t>(type)),
                            &ScalarType::name);
}

Fold fold_of(const Settings& settings) {
  const Fold fold{settings.get(kType), settings.get(kOp)};
  if (fold.is_float() && fold.op >= Op::kAnd) {
    throw BadSetting(
        kOp, fmt::format("found \"{}\"; expected add, mul, min or max for {}",
                         Settings::name_of(kOp, fold.op), Settings::name_of(kType, fold.type)));
  }
  return fold;
}

Defines with_fold_macros(Fold fold, Defines macros) {
  macros.insert({{"BENCH_TYPE", glsl_type(fold.type, 1)},
                 {"BENCH_BYTES", std::to_string(fold.bytes())},
                 {"BENCH_OP", operator_macro(fold.op)}});
  return macros;
}

Port source_port(Fold fold, uint64_t elements) {
  Port port = array_port("source", Role::kInput, elements, scalar_of(fold.type));
  port.guard = winning_word(fold);
  port.may_be_padded = true;
  port.identity = identity_bits(fold);
  return port;
}

Port target_port(Fold fold, uint64_t elements, bool is_scan) {
  Port port = array_port("target", Role::kOutput, elements, scalar_of(fold.type));
  port.may_be_padded = is_scan;
  port.identity = identity_bits(fold);
  if (fold.rounds()) port.leeway = fold.bytes() == 4 ? Leeway::kRounding32 : Leeway::kRounding64;
  return port;
}

}  // namespace gpubench
