// Turns a plan's passes into barriers and dispatches, for the benchmark and the library alike.
// Nothing here allocates.
#pragma once

#include <array>
#include <span>

#include "plan/plan.hpp"

namespace gpubench {

// What a plan leaves open until it is recorded.
struct RunValues {
  std::span<const uint64_t> addresses;  // by BufferId
  Sizes sizes;
  uint32_t run = 0;
};

struct PushConstants {
  std::array<uint32_t, kMostConstantWords> storage{};
  uint32_t count = 0;

  [[nodiscard]] std::span<const uint32_t> words() const { return {storage.data(), count}; }
};

PushConstants constants_of(const Pass& pass, const RunValues& values);

Grid grid_of(const GroupCount& groups, const Sizes& sizes);

// A grid, or the buffer that holds one.
using DispatchSize = std::variant<Grid, BufferId>;
DispatchSize dispatch_size_of(const Pass& pass, const Sizes& sizes);

// Makes the pass independent of the sizes that it is recorded with.
void fix_sizes(Pass& pass, const Sizes& sizes);

// Calls `dispatch(index, constants, size)` for each pass, and `barrier(size)` before each but the
// first.
template <class Barrier, class Dispatch>
void record_passes(std::span<const Pass> passes, const RunValues& values, const Barrier& barrier,
                   const Dispatch& dispatch) {
  for (size_t index = 0; index < passes.size(); ++index) {
    const DispatchSize size = dispatch_size_of(passes[index], values.sizes);
    if (index > 0) barrier(size);
    dispatch(index, constants_of(passes[index], values), size);
  }
}

}  // namespace gpubench
