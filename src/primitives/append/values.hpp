#pragma once

#include <optional>

#include "primitives/append/problem.hpp"
#include "support/random.hpp"

namespace gpubench {

// The multiplicative inverse modulo 2^32, by Newton's iteration.
consteval uint32_t inverse(uint32_t odd) {
  uint32_t result = odd;
  while (result * odd != 1) result *= 2 - odd * result;
  return result;
}

// The values of an input. Generated ones are all different, so that an output names the input it
// came from. That makes the exact multiset check a bit mask, where it would otherwise be a sort.
//
// The first two variations look random. The others count up through the threshold and through the
// wrap to zero, which also leaves whole groups with everything kept, or nothing.
class AppendValues {
 public:
  static constexpr uint32_t kVariations = 4;

  AppendValues(const AppendProblem& problem, uint32_t variation)
      : given_(problem.input.given<uint32_t>(variation)), variation_(variation) {
    const uint32_t middle = variation == kThroughThreshold ? 2 * problem.rule.keep_below : 0;
    key_ = static_cast<uint32_t>(counts_up() ? middle - problem.input.size / 2
                                             : Random(problem.seed).bits(variation));
  }

  [[nodiscard]] bool are_distinct() const { return given_ == nullptr; }

  [[nodiscard]] uint32_t at(uint64_t index) const {
    if (given_ != nullptr) return given_[index];
    const uint32_t count = static_cast<uint32_t>(index) + key_;
    return counts_up() ? count : spread(spread(spread(count) * kFirst) * kSecond);
  }

  [[nodiscard]] uint32_t index_of(uint32_t value) const {
    if (counts_up()) return value - key_;
    return spread(spread(spread(value) * inverse(kSecond)) * inverse(kFirst)) - key_;
  }

  [[nodiscard]] std::string_view trait() const {
    if (!counts_up()) return {};
    return variation_ == kThroughThreshold ? "values on both sides of the threshold"
                                           : "the greatest and the least values";
  }

 private:
  static constexpr uint32_t kThroughThreshold = 2;
  static constexpr uint32_t kFirst = 0x9E3779B1;
  static constexpr uint32_t kSecond = 0x85EBCA77;

  // Its own inverse.
  static uint32_t spread(uint32_t word) { return word ^ word >> 16; }

  [[nodiscard]] bool counts_up() const { return variation_ >= kThroughThreshold; }

  const uint32_t* given_;
  uint32_t variation_;
  uint32_t key_;
};

}  // namespace gpubench
