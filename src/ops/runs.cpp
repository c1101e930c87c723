#include "ops/runs.hpp"

#include <algorithm>

#include "ops/scan.hpp"
#include "ops/tiles.hpp"

namespace gpubench {

std::vector<Argument> plan_runs(const Description& op, Planner& planner) {
  const bool folds = op.operation == Operation::kReduceByKey;
  planner.define("FOLDS", macro_flag(folds));
  auto arguments = plan_operands(op, planner);
  arguments.insert(arguments.end(), {{"total", op.buffers.total},
                                     {"run_keys", op.buffers.run_keys},
                                     {"capacity", op.most.capacity},
                                     folds ? Argument{"keys", op.buffers.keys}
                                           : Argument{"run_starts", op.buffers.run_starts}});
  return arguments;
}

void plan_single_pass_runs(const Description& op, Planner& planner) {
  // A lane takes four adjacent elements even if they are wide, which halves the scans across lanes.
  // Such a chunk is safe to read whole only where chunks count from the start of a cache line.
  const uint64_t bytes = op.fold.bytes();
  Description from_line = op;
  from_line.any_alignment = op.any_alignment || bytes > kWordBytes;
  plan_fold(planner, op.fold);
  planner.define("Chunk", glsl_type(op.fold.type, 4));
  const bool folds = op.operation == Operation::kReduceByKey;
  const TileShape preferred = tuned_shape(
      folds ? TunedKernel::kReduceByKey : TunedKernel::kRunLength, planner.device(), op.usual.count,
      bytes, {.extra_registers = op.count_on_device || op.fold.orders_doubles()});
  // Several groups should fit in a multiprocessor's shared memory.
  const uint64_t start_bytes = kWordBytes + bytes;
  const uint64_t threads = planner.given().find(kGroupSize).value_or(preferred.group_size);
  const uint64_t packed =
      std::clamp<uint64_t>(planner.device().limits.shared_bytes / 4 / (threads * start_bytes), 1,
                           planner.device().is_software() ? 2 : 8);
  planner.define("PACKED_PER_THREAD", packed);
  planner.define("RECONVERGES", macro_flag(lanes_meet_again(planner)));
  const TileShape tile =
      plan_tile(planner, preferred, 0, 3 * bytes + 4 * kWordBytes, packed * start_bytes);
  planner.require_loop(planner.lanes() * uint64_t{tile.items_per_thread});
  // The end of the input has a place too.
  GroupCount tiles = aligned_tiles(from_line, tile.size());
  ++tiles.fixed;
  dispatch_tiles(op, planner,
                 {.label = "runs",
                  .source = "runs/single_pass.comp",
                  .defines = order_defines(false, false),
                  .arguments = plan_runs(from_line, planner)},
                 tiles, TileOrder::kLookBack);
}

}  // namespace gpubench
