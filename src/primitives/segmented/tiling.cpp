#include "primitives/segmented/tiling.hpp"

#include <algorithm>
#include <bit>

#include "primitives/common/tuning.hpp"
#include "support/numeric.hpp"

namespace gpubench {
namespace {

// A tile's loads start at a cache line, which may lie this many elements before its own.
constexpr uint64_t kAlignment = 32;

uint64_t path_steps(const SegmentedProblem& problem, uint64_t end_steps) {
  return problem.segments->total() + problem.segments->items() * end_steps;
}

TileShape plan_shape(const SegmentedProblem& problem, Planner& planner, TunedKernel kernel,
                     uint64_t shared_per_item) {
  const uint64_t bytes = problem.fold.bytes();
  const TileShape preferred = tuned_shape(kernel, planner.device(), path_steps(problem, 1), bytes,
                                          problem.segments->mean());
  return plan_tile(planner, preferred, shared_per_item, 3 * bytes + kWordBytes);
}

// Returns the number of tiles.
uint64_t cut_path(const SegmentedProblem& problem, Planner& planner, uint64_t tile_steps,
                  uint64_t end_steps) {
  planner.define("ALIGNMENT", kAlignment);
  planner.define("TILE_STEPS", tile_steps);
  planner.define("END_STEPS", end_steps);
  planner.edge(tile_steps);
  return std::max<uint64_t>(divide_up(path_steps(problem, end_steps), tile_steps), 1);
}

// For the kernels that hold a whole tile at once.
Tiling held_tiles(const SegmentedProblem& problem, Planner& planner, std::string source,
                  TileShape tile) {
  constexpr double kMeanLengthWorthAPass = 64;
  constexpr uint64_t kTilesWorthAPass = 6000;
  // Among fewer segments, a group's own search takes two steps, both in the cache.
  constexpr uint64_t kSegmentsWorthAPass = 1024;
  const uint64_t tiles = cut_path(problem, planner, tile.size() - kAlignment, 1);
  const bool stores_cuts = problem.segments->mean() >= kMeanLengthWorthAPass &&
                           tiles > kTilesWorthAPass &&
                           problem.segments->items() > kSegmentsWorthAPass;
  return {std::move(source), tile.group_size, tiles, stores_cuts};
}

Tiling plan_scan_tiles(const SegmentedProblem& problem, Planner& planner) {
  const TileShape tile = plan_shape(problem, planner, TunedKernel::kSegmentedScan, 0);
  return held_tiles(problem, planner, "segmented/balanced_scan.comp", tile);
}

Tiling plan_tree_tiles(const SegmentedProblem& problem, Planner& planner) {
  const TileShape tile = plan_shape(problem, planner, TunedKernel::kSegmentedReduce,
                                    divide_up(problem.fold.bytes(), 3));
  planner.define("Chunk", glsl_type(problem.fold.type, 4));
  planner.define("TREE_LEVELS", (std::bit_width(tile.size()) - 1) / 2);
  return held_tiles(problem, planner, "segmented/tree_reduce.comp", tile);
}

// A step's batch of segments and its block of elements should run out at about the same time.
uint32_t segments_beside(const SegmentedProblem& problem, uint32_t items_per_thread) {
  constexpr uint32_t kMostInRegisters = 16;
  const uint32_t items = std::min(items_per_thread, kMostInRegisters);
  if (problem.segments->mean() < 1.25) return items;
  return items / (problem.segments->mean() < 4 ? 2 : 4);
}

Tiling plan_stream_tiles(const SegmentedProblem& problem, Planner& planner) {
  // Longer tiles could outlast the patience of a group that waits for them.
  constexpr uint64_t kMostBlocks = 64;
  constexpr uint64_t kLateTilesPerLookBack = 32;

  const uint64_t bytes = problem.fold.bytes();
  const TileShape block =
      plan_shape(problem, planner, TunedKernel::kStreamedReduce, bytes + bytes / 4);
  const uint32_t segments =
      planner.option(kSegmentsPerThread, segments_beside(problem, block.items_per_thread));
  planner.define("SEGMENTS_PER_THREAD", segments);
  // With small batches, a tile of nothing but ends would take far longer than the others. More
  // than two steps for an end could overflow the path.
  const uint64_t end_steps = block.items_per_thread >= 4 * segments ? 2 : 1;

  // Tiles last so long that a last, partial wave of them would leave the device idle.
  const uint64_t blocks =
      std::max<uint64_t>(divide_up(path_steps(problem, end_steps), block.size()), 1);
  const uint64_t most_tiles =
      round_up(divide_up(blocks, kMostBlocks), resident_streams(planner.device()));
  const uint64_t blocks_per_tile =
      planner.option(kBlocksPerTile, static_cast<uint32_t>(divide_up(blocks, most_tiles)));
  // A stand-in for a late tile reads it an element a thread.
  planner.require_loop(blocks_per_tile * block.items_per_thread * kLateTilesPerLookBack);
  return {"segmented/stream_reduce.comp", block.group_size,
          cut_path(problem, planner, blocks_per_tile * block.size(), end_steps)};
}

}  // namespace

// Of the lengths, a plan uses only their number and their total, which a caller always knows.
Tiling plan_tiling(const SegmentedProblem& problem, Planner& planner) {
  if (problem.scan) return plan_scan_tiles(problem, planner);
  const bool streams = planner.option(kStreams, problem.segments->mean() < kStreamedMeanLength);
  return streams ? plan_stream_tiles(problem, planner) : plan_tree_tiles(problem, planner);
}

}  // namespace gpubench
