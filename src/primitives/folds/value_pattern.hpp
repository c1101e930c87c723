// The kinds of input on which a scan or reduction is checked.
#pragma once

#include <cstdint>
#include <string_view>

#include "ops/fold.hpp"

namespace gpubench {

enum class Pattern : uint8_t {
  kTimed,     // see ShapedValues
  kExact,     // the same
  kLow,       // all negative or, without a sign, all in the lower half
  kHigh,      // all positive, or all in the upper half
  kFine,      // the lowest bits decide
  kExtremes,  // the type's least and greatest values, and their neighbours
  kZero,      // a zero decides
  kIdentity,  // nothing but the operator's identity
};

// How many variations have patterns of their own. Later ones are timed and exact in turn.
uint32_t pattern_count(Fold fold);
Pattern pattern_of(Fold fold, uint32_t variation);

// For DataSet::trait.
std::string_view pattern_text(Fold fold, Pattern pattern);

}  // namespace gpubench
