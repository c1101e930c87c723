// What the passes of every sort are given.
#pragma once

#include <vector>

#include "ops/description.hpp"

namespace gpubench {

// Keys, and their payloads if the sort has any.
struct SortArrays {
  BufferId keys;
  BufferId payloads;
};

// The first bit by which keys are compared, and a mask of all those bits in two words.
std::vector<Argument> counted_bit_arguments(const Description& op);

// Defines the macros of kernels/sort/keys.glsl. Returns its arguments but for the arrays.
std::vector<Argument> plan_keys(const Description& op, Planner& planner);

// The arrays of a sort in several passes, which take turns at the target and a spare one.
class SortPasses {
 public:
  SortPasses(const Description& op, Planner& planner, uint64_t passes);

  // `others`, and the arrays that a pass reads and writes.
  [[nodiscard]] std::vector<Argument> arguments(uint64_t pass, std::vector<Argument> others) const;
  // `others`, and all the arrays, for a pass that chooses for itself.
  [[nodiscard]] std::vector<Argument> all_arguments(std::vector<Argument> others) const;

 private:
  [[nodiscard]] std::vector<Argument> with_arrays(std::vector<Argument> others, SortArrays from,
                                                  SortArrays to) const;

  bool has_payload_;
  uint64_t passes_;
  SortArrays source_;
  SortArrays target_;
  SortArrays spare_;
};

}  // namespace gpubench
