#include "ops/append.hpp"

#include <algorithm>

#include "base/numeric.hpp"
#include "ops/expand.hpp"
#include "ops/tiles.hpp"

namespace gpubench {
namespace {

uint64_t input_bytes(const Description& op) {
  return op.by_flags && !op.emits_indices ? 2 * kWordBytes : kWordBytes;
}

TileShape plan_plain_tile(const Description& op, Planner& planner) {
  const auto kernel = op.ordered ? TunedKernel::kOrderedAppend : TunedKernel::kAppend;
  return plan_tile(planner, tuned_shape(kernel, planner.device(), op.usual.count, input_bytes(op)),
                   1, 2 * kWordBytes);
}

// Few inputs can fill many slots, so tiles shrink until there are enough of them to go round.
TileShape plan_repeating_tile(const Description& op, Planner& planner) {
  constexpr uint64_t kEnoughTiles = 2048;
  constexpr uint64_t kFewestSlots = 8192;
  constexpr uint64_t kWindowSlotsPerItem = 4;

  const auto kernel = op.ordered ? TunedKernel::kOrderedRepeats : TunedKernel::kRepeats;
  // A value, or else also a start and a share of the window's index.
  const uint64_t shared_per_item = op.varying ? 2 * kWordBytes + 1 : kWordBytes;
  TileShape tile =
      plan_tile(planner, tuned_shape(kernel, planner.device(), op.usual.count, kWordBytes),
                shared_per_item, 2 * kWordBytes);
  plan_parent_index(planner, tile.size(), tile.size() * kWindowSlotsPerItem);
  const uint32_t most_items = tile.items_per_thread;
  while (tile.items_per_thread > 1 && op.usual.count < kEnoughTiles * tile.size() &&
         tile.size() * op.per_item > kFewestSlots) {
    tile.items_per_thread /= 2;
  }
  planner.define("ITEMS_PER_THREAD", tile.items_per_thread);
  if (tile.items_per_thread < most_items) planner.tile_edges(tile.size());
  planner.require_loop(uint64_t{tile.items_per_thread} * op.per_item + 64);
  return tile;
}

}  // namespace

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
  const bool repeats = op.per_item > 1;
  const TileShape tile = repeats ? plan_repeating_tile(op, planner) : plan_plain_tile(op, planner);
  const bool wide_atomic =
      !op.ordered &&
      planner.option(kWideAtomic, planner.device().features.contains(Feature::kInt64Atomics));
  if (wide_atomic) planner.require(Feature::kInt64Atomics);
  planner.define("WIDE_ATOMIC", macro_flag(wide_atomic));

  auto arguments = plan_slots(op, planner);
  if (!op.ordered) arguments.push_back({"cursor", planner.state("cursor", 2 * kWordBytes)});
  dispatch_tiles(op, planner,
                 {.label = "append",
                  .source = repeats ? "append/repeating.comp" : "append/tiled.comp",
                  .arguments = arguments},
                 {.per_input = 1, .per_group = tile.size()},
                 op.ordered ? TileOrder::kLookBack : TileOrder::kAny);
  if (!op.ordered && !wide_atomic)
    planner.dispatch({.label = "finish", .source = "append/finish.comp", .arguments = arguments});
}

}  // namespace gpubench
