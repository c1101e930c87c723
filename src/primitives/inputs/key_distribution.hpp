// Generated keys, for sorts and histograms.
#pragma once

#include "plan/settings.hpp"
#include "support/random.hpp"

namespace gpubench {

enum class KeyDistribution : uint8_t {
  kUniform,
  kFew,
  kEqual,
  kSorted,
  kReversed,
  kLowEntropy,
  kDepth
};

inline const Key<KeyDistribution> kKeys{{
    .name = "keys",
    .help = "how the generated keys are distributed",
    .domain = Choice{{"uniform", "few", "equal", "sorted", "reversed", "low-entropy", "depth"}},
    .fallback = "uniform",
}};

// The bits of `size` keys, by index. Sorted ones rise as unsigned numbers.
template <class Bits>
class DrawnKeys {
 public:
  DrawnKeys(KeyDistribution distribution, Random random, uint64_t size)
      : distribution_(distribution),
        random_(random),
        size_(size),
        step_(Bits(~Bits{0}) / std::max<uint64_t>(size, 1)) {}

  [[nodiscard]] Bits operator[](uint64_t index) const {
    constexpr uint64_t kFewKeys = 16;
    switch (distribution_) {
      case KeyDistribution::kFew:
        return word(~random_.below(kFewKeys, index));
      case KeyDistribution::kEqual:
        return word(0);
      case KeyDistribution::kSorted:
        return rising(index);
      case KeyDistribution::kReversed:
        return rising(size_ - 1 - index);
      case KeyDistribution::kLowEntropy:
        return word(3 * index) & word(3 * index + 1) & word(3 * index + 2);
      case KeyDistribution::kDepth:
        return depth(index);
      default:
        return word(index);
    }
  }

 private:
  [[nodiscard]] Bits word(uint64_t index) const { return static_cast<Bits>(random_.bits(index)); }

  [[nodiscard]] Bits rising(uint64_t rank) const {
    return static_cast<Bits>(rank * step_ +
                             random_.below(std::min<uint64_t>(step_, UINT32_MAX), rank));
  }

  // A float's bits grow about as its logarithm does, so bits that are a sum of uniform numbers give
  // about a log-normal depth, and the same one on every platform. It centres on 16, and its
  // standard deviation is about an octave. Above it, tiles near the middle of a full HD screen are
  // likeliest.
  [[nodiscard]] Bits depth(uint64_t index) const {
    constexpr uint64_t kOne = 0x3F800000;
    constexpr uint64_t kOctave = uint64_t{1} << 23;
    constexpr uint64_t kTiles = uint64_t{120} * 68;
    uint64_t bits = kOne + kOctave;
    uint64_t tile = 0;
    for (uint64_t term = 0; term < 3; ++term) {
      const uint64_t drawn = random_.bits(3 * index + term);
      bits += drawn % (2 * kOctave);
      tile += (drawn >> 32) * kTiles >> 32;
    }
    return static_cast<Bits>(tile / 3 << 32 | bits);
  }

  KeyDistribution distribution_;
  Random random_;
  uint64_t size_;
  uint64_t step_;
};

}  // namespace gpubench
