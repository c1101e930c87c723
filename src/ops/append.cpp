#include "ops/append.hpp"

#include "base/numeric.hpp"
#include "ops/tiles.hpp"

namespace gpubench {

std::vector<Argument> plan_slots(const Description& op, Planner& planner) {
  planner.define("PER_ITEM", op.per_item);
  planner.define("VARYING", macro_flag(op.varying));
  planner.define("BY_FLAGS", macro_flag(op.by_flags));
  planner.define("EMITS_INDICES", macro_flag(op.emits_indices));
  std::vector<Argument> arguments = plan_operands(op, planner);
  arguments.push_back({"total", op.buffers.total});
  arguments.push_back({"capacity", op.most.capacity});
  arguments.push_back(op.by_flags ? Argument{"flags", op.buffers.flags}
                                  : Argument{"keep_below", uint64_t{op.keep_below}});
  if (op.groups_of > 0) {
    planner.define("GROUPS_OF", op.groups_of);
    arguments.push_back({"dispatch", op.buffers.dispatch});
  }
  return arguments;
}

void plan_tiled_append(const Description& op, Planner& planner) {
  const auto kernel = op.ordered ? TunedKernel::kOrderedAppend : TunedKernel::kAppend;
  const uint64_t input_bytes = op.by_flags && !op.emits_indices ? 2 * kWordBytes : kWordBytes;
  const TileShape tile =
      plan_tile(planner, tuned_shape(kernel, planner.device(), op.usual.count, input_bytes), 1,
                2 * kWordBytes);
  const bool wide_atomic =
      !op.ordered &&
      planner.option(kWideAtomic, planner.device().features.contains(Feature::kInt64Atomics));
  if (wide_atomic) planner.require(Feature::kInt64Atomics);
  planner.define("WIDE_ATOMIC", macro_flag(wide_atomic));

  auto arguments = plan_slots(op, planner);
  if (!op.ordered) arguments.push_back({"cursor", planner.state("cursor", 2 * kWordBytes)});
  dispatch_tiles(op, planner,
                 {.label = "append", .source = "append/tiled.comp", .arguments = arguments},
                 {.per_input = 1, .per_group = tile.size()},
                 op.ordered ? TileOrder::kLookBack : TileOrder::kAny);
  if (!op.ordered && !wide_atomic)
    planner.dispatch({.label = "finish", .source = "append/finish.comp", .arguments = arguments});
}

}  // namespace gpubench
