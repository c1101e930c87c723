#include "ops/scan.hpp"

#include "base/numeric.hpp"
#include "ops/tiles.hpp"

namespace gpubench {

Defines order_defines(bool exclusive, bool backward) {
  return {{"EXCLUSIVE", macro_flag(exclusive)}, {"BACKWARD", macro_flag(backward)}};
}

GroupCount aligned_tiles(const Description& op, uint64_t tile) {
  const uint64_t most_before = op.any_alignment ? kLineBytes / op.fold.bytes() - 1 : 0;
  return {.fixed = most_before, .per_input = 1, .per_group = tile};
}

void plan_single_pass_scan(const Description& op, Planner& planner) {
  plan_fold(planner, op.fold);
  const uint64_t bytes = op.fold.bytes();
  const TileShape tile = plan_tile(
      planner, tuned_shape(TunedKernel::kScan, planner.device(), op.usual.count, bytes), 0, bytes);
  dispatch_tiles(op, planner,
                 {.label = "scan",
                  .source = "scan/single_pass.comp",
                  .defines = order_defines(op.exclusive, op.backward),
                  .arguments = plan_operands(op, planner)},
                 aligned_tiles(op, tile.size()), TileOrder::kLookBack);
}

}  // namespace gpubench
