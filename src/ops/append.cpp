#include "ops/append.hpp"

#include <algorithm>

#include "base/numeric.hpp"
#include "ops/expand.hpp"
#include "ops/parts.hpp"
#include "ops/tiles.hpp"

namespace gpubench {
namespace {

uint64_t input_bytes(const Description& op) {
  return op.by_flags && !op.emits_indices ? 2 * kWordBytes : kWordBytes;
}

// Up to here, a thread's scattered stores cost less than finding each slot's input.
bool suits_rows(const Description& op) {
  return op.varying ? op.per_item <= 4 : op.ordered && op.per_item <= 2;
}

// Each thread fills fewer slots sooner, and the whole group more.
bool suits_parts(const Description& op) {
  return op.varying && op.per_item > 2 && op.per_item <= 32;
}

TileShape plan_row_tile(const Description& op, Planner& planner) {
  auto kernel = op.ordered ? TunedKernel::kOrderedAppend : TunedKernel::kAppend;
  if (op.per_item > 1) kernel = op.ordered ? TunedKernel::kOrderedRepeats : TunedKernel::kRepeats;
  return plan_tile(planner, tuned_shape(kernel, planner.device(), op.usual.count, input_bytes(op)),
                   1, 2 * kWordBytes);
}

// Few inputs can fill many slots, so tiles shrink until there are enough of them to go round.
TileShape plan_repeating_tile(const Description& op, Planner& planner) {
  constexpr uint64_t kEnoughTiles = 1024;
  constexpr uint64_t kFewestSlots = 8192;
  // More would take shared memory that limits the groups that run at once.
  constexpr uint32_t kParentsPerThread = 4;
  constexpr uint64_t kWindowSlotsPerThread = 32;

  const auto kernel = op.ordered ? TunedKernel::kOrderedRepeats : TunedKernel::kRepeats;
  // A parent has a value, or else also a start.
  const uint64_t parent_bytes = op.varying ? 2 * kWordBytes : kWordBytes;
  TileShape tile =
      plan_tile(planner, tuned_shape(kernel, planner.device(), op.usual.count, input_bytes(op)), 0,
                2 * kWordBytes, kParentsPerThread * parent_bytes + kWindowSlotsPerThread / 4);
  const uint32_t most_items = tile.items_per_thread;
  while (tile.items_per_thread > 1 && op.usual.count < kEnoughTiles * tile.size() &&
         tile.size() * op.per_item > kFewestSlots) {
    tile.items_per_thread /= 2;
  }
  planner.define("ITEMS_PER_THREAD", tile.items_per_thread);
  if (tile.items_per_thread < most_items) planner.tile_edges(tile.size());
  const uint64_t most_parents =
      uint64_t{tile.group_size} * std::min(tile.items_per_thread, kParentsPerThread);
  planner.define("MOST_PARENTS", most_parents);
  plan_parent_index(planner, most_parents, tile.group_size * kWindowSlotsPerThread);
  return tile;
}

// Nothing, if another kernel is to run.
std::optional<TileShape> plan_parts_tile(const Description& op, Planner& planner) {
  const TileShape preferred =
      tuned_shape(TunedKernel::kPartsAppend, planner.device(), op.usual.count, kWordBytes,
                  {.mean_length = static_cast<double>(op.per_item)});
  const uint64_t items = planner.given().find(kItemsPerThread).value_or(preferred.items_per_thread);
  const bool fits = planner.lanes() * items * op.per_item <= kMostPartOutputs;
  if (!plan_by_subgroups(planner, fits && suits_parts(op) && !planner.given().has(kByRows)))
    return std::nullopt;
  if (!fits) throw Unsupported("a subgroup's inputs could claim over {} slots", kMostPartOutputs);
  return plan_parts(planner, preferred);
}

struct AppendKernel {
  const char* source;
  TileShape tile;
};

AppendKernel plan_kernel(const Description& op, Planner& planner) {
  if (op.per_item > 1) {
    if (const auto tile = plan_parts_tile(op, planner)) return {"append/parts.comp", *tile};
    if (!planner.option(kByRows, suits_rows(op)))
      return {"append/repeating.comp", plan_repeating_tile(op, planner)};
  }
  return {"append/tiled.comp", plan_row_tile(op, planner)};
}

}  // namespace

std::vector<Argument> plan_slots(const Description& op, Planner& planner) {
  planner.define("PER_ITEM", op.per_item);
  planner.define("VARYING", macro_flag(op.varying && op.per_item > 1));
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
  const auto [source, tile] = plan_kernel(op, planner);
  planner.require_loop(uint64_t{tile.items_per_thread} * (op.per_item + 64));
  const bool wide_atomic = plan_wide_atomic(planner);

  auto arguments = plan_slots(op, planner);
  if (!op.ordered) arguments.push_back({"cursor", planner.state("cursor", 2 * kWordBytes)});
  dispatch_tiles(op, planner, {.label = "append", .source = source, .arguments = arguments},
                 {.per_input = 1, .per_group = tile.size()},
                 op.ordered ? TileOrder::kLookBack : TileOrder::kAny);
  if (!op.ordered && !wide_atomic)
    planner.dispatch({.label = "finish", .source = "append/finish.comp", .arguments = arguments});
}

}  // namespace gpubench
