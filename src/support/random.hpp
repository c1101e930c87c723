#pragma once

#include <cstdint>

namespace gpubench {

// Random numbers by index (SplitMix64). Any part of an input can be made again, on any thread and
// with the same result on every platform, so no input has to be kept in host memory.
class Random {
 public:
  explicit constexpr Random(uint64_t seed) : key_(mix(seed)) {}

  // An unrelated sequence.
  [[nodiscard]] constexpr Random fork(uint64_t stream) const { return Random(bits(~stream)); }

  [[nodiscard]] constexpr uint64_t bits(uint64_t index) const {
    return mix(key_ + (index + 1) * 0x9E3779B97F4A7C15);
  }

  // In [0, bound), for a bound of at most 2^32.
  [[nodiscard]] constexpr uint64_t below(uint64_t bound, uint64_t index) const {
    return (bits(index) >> 32) * bound >> 32;
  }

  // In (0, 1].
  [[nodiscard]] constexpr double unit(uint64_t index) const {
    return static_cast<double>((bits(index) >> 11) + 1) * 0x1p-53;
  }

 private:
  static constexpr uint64_t mix(uint64_t word) {
    word = (word ^ word >> 30) * 0xBF58476D1CE4E5B9;
    word = (word ^ word >> 27) * 0x94D049BB133111EB;
    return word ^ word >> 31;
  }

  uint64_t key_;
};

}  // namespace gpubench
