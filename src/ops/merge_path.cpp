#include "ops/merge_path.hpp"

#include <algorithm>
#include <bit>

#include "base/numeric.hpp"
#include "ops/tiles.hpp"

namespace gpubench {
namespace {

// A tile's loads start at a cache line, which may lie this many elements before its own.
constexpr uint64_t kAlignment = 32;

uint64_t path_steps(const Description& op, uint64_t end_steps) {
  return op.usual.count + op.usual.segments * end_steps;
}

TileShape plan_shape(const Description& op, Planner& planner, TunedKernel kernel,
                     uint64_t shared_per_item) {
  const uint64_t bytes = op.fold.bytes();
  const TileShape preferred = tuned_shape(kernel, planner.device(), path_steps(op, 1), bytes,
                                          {.mean_length = mean_length(op)});
  return plan_tile(planner, preferred, shared_per_item, 3 * bytes + kWordBytes);
}

GroupCount cut_path(Planner& planner, uint64_t tile_steps, uint64_t end_steps) {
  planner.define("ALIGNMENT", kAlignment);
  planner.edge(tile_steps);
  return {.per_input = 1, .per_segment = end_steps, .per_group = tile_steps};
}

bool cuts_are_worth_a_pass(const Description& op, uint64_t tiles) {
  // Among fewer segments, a group's own search takes two steps, both in the cache.
  return op.usual.segments > 1024 && mean_length(op) >= 64 && tiles > 6000;
}

Tiling plan_tree_tiles(const Description& op, Planner& planner) {
  const TileShape tile =
      plan_shape(op, planner, TunedKernel::kSegmentedReduce, divide_up(op.fold.bytes(), 3));
  planner.define("Chunk", glsl_type(op.fold.type, 4));
  planner.define("TREE_LEVELS", (std::bit_width(tile.size()) - 1) / 2);
  const GroupCount tiles = cut_path(planner, tile.size() - kAlignment, 1);
  planner.define("TILE_STEPS", tiles.per_group);
  planner.define("END_STEPS", 1);
  return {"segmented/tree_reduce.comp", tiles, cuts_are_worth_a_pass(op, tiles.at(op.usual))};
}

// A step's batch of segments and its block of elements should run out at about the same time.
uint32_t segments_beside(const Description& op, uint32_t items_per_thread) {
  constexpr uint32_t kMostInRegisters = 16;
  const uint32_t items = std::min(items_per_thread, kMostInRegisters);
  if (mean_length(op) < 1.25) return items;
  return items / (mean_length(op) < 4 ? 2 : 4);
}

// For the kernels that go through a long tile a block at a time.
struct LongTiles {
  TileShape block;
  uint64_t end_steps = 1;
  uint64_t resident = 1;  // groups that the device runs at once
  // Longer tiles could outlast the patience of a group that waits for them.
  uint64_t most_blocks = 1;
};

GroupCount cut_long_tiles(const Description& op, Planner& planner, const LongTiles& tiles,
                          std::vector<Argument>& arguments) {
  constexpr uint64_t kLateTilesPerLookBack = 32;
  // Tiles last so long that a last, partial wave of them would leave the device idle.
  const uint64_t blocks =
      std::max<uint64_t>(divide_up(path_steps(op, tiles.end_steps), tiles.block.size()), 1);
  const uint64_t most_tiles = round_up(divide_up(blocks, tiles.most_blocks), tiles.resident);
  const uint64_t blocks_per_tile =
      planner.option(kBlocksPerTile, static_cast<uint32_t>(divide_up(blocks, most_tiles)));
  // A stand-in for a late tile reads it an element a thread.
  planner.require_loop(blocks_per_tile * tiles.block.items_per_thread * kLateTilesPerLookBack);
  // It follows the number of multiprocessors, which a kernel compiled ahead of time cannot know.
  arguments.push_back({"tile_steps", blocks_per_tile * tiles.block.size()});
  const GroupCount count = cut_path(planner, blocks_per_tile * tiles.block.size(), tiles.end_steps);
  if (op.count_on_device) {
    GroupCount wave = count;
    wave.most = tiles.resident;
    arguments.push_back({"wave_tiles", wave});
  }
  planner.define("LONG_TILES", 1);
  return count;
}

Tiling plan_stream_tiles(const Description& op, Planner& planner,
                         std::vector<Argument>& arguments) {
  const uint64_t bytes = op.fold.bytes();
  const TileShape block = plan_shape(op, planner, TunedKernel::kStreamedReduce, bytes + bytes / 4);
  const uint32_t segments =
      planner.option(kSegmentsPerThread, segments_beside(op, block.items_per_thread));
  planner.define("SEGMENTS_PER_THREAD", segments);
  // With small batches, a tile of nothing but ends would take far longer than the others. More
  // than two steps for an end could overflow the path.
  const uint64_t end_steps = block.items_per_thread >= 4 * segments ? 2 : 1;
  planner.define("END_STEPS", end_steps);
  const LongTiles tiles{block, end_steps, resident_streams(planner.device()), 64};
  return {.source = "segmented/stream_reduce.comp",
          .tiles = cut_long_tiles(op, planner, tiles, arguments),
          .defines = {{"GB_LOOK_BACK_READERS", "1"}}};
}

Tiling plan_walk_tiles(const Description& op, Planner& planner, std::vector<Argument>& arguments) {
  // A segment's end takes about as long as so many elements, but the path must not overflow.
  constexpr uint64_t kEndSteps = 64;
  const uint64_t end_steps =
      std::min(kEndSteps, (INT32_MAX - op.most.count) / std::max<uint64_t>(op.most.segments, 1));
  arguments.push_back({"end_steps", end_steps});
  planner.define("END_STEPS", "args.end_steps");

  const TileShape block = plan_shape(op, planner, TunedKernel::kWalkedReduce, 0);
  // Registers allow three quarters of the groups that threads do.
  const LongTiles tiles{block, end_steps,
                        divide_up(3 * resident_groups(planner.device(), block.group_size), 4), 16};
  const GroupCount count = cut_long_tiles(op, planner, tiles, arguments);
  planner.require_loop(count.per_group / block.group_size * block.items_per_thread *
                       planner.lanes() / end_steps);
  return {.source = "segmented/walk_reduce.comp",
          .tiles = count,
          .defines = {{"GB_LOOK_BACK_READERS", std::to_string(kReaders)}}};
}

}  // namespace

double mean_length(const Description& op) {
  if (op.usual.segments == 0) return 0;
  return static_cast<double>(op.usual.count) / static_cast<double>(op.usual.segments);
}

// Of the lengths, a plan uses only their number and their total, which a caller always knows.
Tiling plan_tiling(const Description& op, Planner& planner, std::vector<Argument>& arguments) {
  const bool is_large =
      planner.device().is_software() || path_steps(op, 1) * op.fold.bytes() >= kStreamedBytes;
  const bool streams = planner.option(kStreams, is_large && mean_length(op) < kStreamedMeanLength);
  // A walking subgroup loops by itself, and its lanes part and meet again on the way.
  const bool walks =
      planner.option(kWalks, lanes_meet_again(planner) && mean_length(op) >= kWalkedMeanLength &&
                                 op.usual.count * op.fold.bytes() >= kWalkedBytes);
  if (streams) return plan_stream_tiles(op, planner, arguments);
  return walks ? plan_walk_tiles(op, planner, arguments) : plan_tree_tiles(op, planner);
}

}  // namespace gpubench
