#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>

#include "base/numeric.hpp"
#include "support/random.hpp"

namespace gpubench {

// Cuts an input into equal stretches, and picks one random position of each as its event: the
// element that sets a new record, brings a new bit, or is a factor of two.
class Events {
 public:
  // The length of a stretch is rounded up to a power of two.
  Events(Random random, uint64_t size, uint64_t length)
      : random_(random),
        size_(std::max<uint64_t>(size, 1)),
        shift_(std::countr_zero(std::bit_ceil(length))) {}

  [[nodiscard]] uint64_t stretch_of(uint64_t position) const { return position >> shift_; }
  [[nodiscard]] uint64_t stretches() const { return stretch_of(size_ - 1) + 1; }
  [[nodiscard]] uint64_t last() const { return position_in(stretches() - 1); }
  [[nodiscard]] bool is_at(uint64_t position) const {
    return position == position_in(stretch_of(position));
  }

 private:
  [[nodiscard]] uint64_t position_in(uint64_t stretch) const {
    const uint64_t first = stretch << shift_;
    return first + random_.below(std::min(uint64_t{1} << shift_, size_ - first), stretch);
  }

  Random random_;
  uint64_t size_;
  int shift_;
};

template <class T>
using BitsOf = std::conditional_t<sizeof(T) == 4, uint32_t, uint64_t>;

// So many events leave some bits of a T unused, and a product of twos finite.
template <class T>
inline constexpr uint64_t kMostSparseEvents = 6 * sizeof(T);

}  // namespace gpubench
