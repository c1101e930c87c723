#include "primitives/folds/value_pattern.hpp"

#include <vector>

namespace gpubench {
namespace {

bool has_sign(Fold fold) { return fold.is_float() || fold.type == ElementType::kI32; }

// Each costs a check at full size, so a fold gets only those that can tell it something new.
std::vector<Pattern> patterns_of(Fold fold) {
  using enum Pattern;
  std::vector<Pattern> patterns;
  const auto add = [&](Pattern pattern, bool is_telling) {
    if (is_telling) patterns.push_back(pattern);
  };
  add(kTimed, true);
  add(kExact, true);
  add(kLow, has_sign(fold) || fold.selects());
  add(kHigh, has_sign(fold) || fold.selects());
  add(kFine, fold.orders() || fold.is_float());
  add(kExtremes, !fold.rounds());
  add(kZero, fold.op == Op::kMul || (fold.orders() && has_sign(fold)));
  add(kIdentity, true);
  return patterns;
}

std::string_view half_text(Fold fold, bool low) {
  if (fold.op == Op::kAnd || fold.op == Op::kOr) {
    return low ? "only the even bits change" : "only the odd bits change";
  }
  if (fold.rounds()) return low ? "all negative, near the least magnitude" : "all positive, large";
  if (has_sign(fold)) return low ? "all negative" : "all positive";
  return low ? "all with the top bit clear" : "all with the top bit set";
}

}  // namespace

uint32_t pattern_count(Fold fold) { return static_cast<uint32_t>(patterns_of(fold).size()); }

Pattern pattern_of(Fold fold, uint32_t variation) {
  const std::vector<Pattern> patterns = patterns_of(fold);
  return patterns[variation < patterns.size() ? variation : variation % 2];
}

std::string_view pattern_text(Fold fold, Pattern pattern) {
  switch (pattern) {
    case Pattern::kLow:
    case Pattern::kHigh:
      return half_text(fold, pattern == Pattern::kLow);
    case Pattern::kFine:
      return fold.orders() ? "values that differ only in their low bits"
                           : "fractions whose exact total needs every bit of the mantissa";
    case Pattern::kExtremes:
      return fold.is_float() ? "extremes and infinities" : "the type's extremes";
    case Pattern::kZero:
      return "a zero decides";
    case Pattern::kIdentity:
      return "nothing but the identity";
    default:
      return {};
  }
}

}  // namespace gpubench
