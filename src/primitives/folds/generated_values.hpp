#pragma once

#include "primitives/folds/edge_values.hpp"
#include "primitives/folds/running.hpp"
#include "primitives/folds/shaped_values.hpp"

namespace gpubench {

// The elements of a generated input of any pattern, by position.
template <class T, Op op>
class GeneratedValues {
 public:
  // No total takes in more than `longest` elements.
  GeneratedValues(Random random, Pattern pattern, uint64_t size, uint64_t longest)
      : noise_(random.fork(2)),
        shaped_(random, size, pattern != Pattern::kTimed),
        spec_{.pattern = pattern,
              .events = Events(random.fork(3), size, divide_up(size, kMostSparseEvents<T>)),
              .longest = std::max<uint64_t>(longest, 1),
              .bits = random.bits(0)},
        edges_(spec_) {}

  // How many epsilons a float total may be off.
  [[nodiscard]] double slack() const { return shaped_.slack(); }
  // Where the element lies that decides a min, max, and or or.
  [[nodiscard]] uint64_t last_event() const {
    return is_shaped() ? shaped_.last_event() : spec_.events.last();
  }

  T operator[](uint64_t position) const {
    if (is_shaped()) return shaped_[position];
    if (spec_.pattern == Pattern::kIdentity) return Running<T, op>().value();
    return edges_(position, noise_.bits(position));
  }

 private:
  [[nodiscard]] bool is_shaped() const { return spec_.pattern <= Pattern::kExact; }

  Random noise_;
  ShapedValues<T, op> shaped_;
  EdgeSpec spec_;
  EdgeValues<T, op> edges_;
};

}  // namespace gpubench
