#pragma once

#include <cstdint>

namespace gpubench {

// How two right outputs for the same input may differ.
enum class Leeway : uint8_t {
  kNone,
  kOrderOfWords,
  kOrderOfPairs,    // of words
  kOrderOfRepeats,  // of a word, which stay together
  kRounding32,      // floats within DataSet::fill_bounds
  kRounding64,
};

}  // namespace gpubench
