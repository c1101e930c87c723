#pragma once

#include <atomic>
#include <cstdint>
#include <vector>

#include "base/numeric.hpp"

namespace gpubench {

// A bit for each expected output, which threads claim as they meet the outputs in any order.
class ClaimMask {
 public:
  explicit ClaimMask(uint64_t bits) : words_(divide_up(bits, kWordBits)) {}

  // False if the bit was claimed before.
  bool claim(uint64_t bit) {
    const uint64_t mask = uint64_t{1} << bit % kWordBits;
    return (words_[bit / kWordBits].fetch_or(mask, std::memory_order_relaxed) & mask) == 0;
  }

  [[nodiscard]] bool is_claimed(uint64_t bit) const {
    return (words_[bit / kWordBits].load(std::memory_order_relaxed) >> bit % kWordBits & 1) != 0;
  }

 private:
  static constexpr uint64_t kWordBits = 64;
  std::vector<std::atomic<uint64_t>> words_;
};

}  // namespace gpubench
