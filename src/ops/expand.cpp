#include "ops/expand.hpp"

#include <algorithm>
#include <bit>

#include "base/numeric.hpp"
#include "ops/tiles.hpp"

namespace gpubench {
namespace {

// A group indexes so many pairs at once for each item that its threads can hold, or twice as many.
constexpr uint64_t kWindowPairsPerItem = 8;

struct ExpandTile {
  uint64_t items = 0;
  uint64_t window = 0;
  bool is_only = false;
};

// Tiles get fewer items than their threads can hold where that keeps the device busy, or lets most
// of them write their own pairs. The capacity is the only clue to the counts.
ExpandTile expand_tile(const Description& op, uint64_t most_items) {
  constexpr uint64_t kLargestWindow = 16384;
  constexpr uint64_t kFewestItems = 64;
  constexpr uint64_t kFewestTiles = 128;
  constexpr uint64_t kMostShrinking = 4;

  const uint64_t items = std::max<uint64_t>(op.usual.count, 1);
  ExpandTile tile{most_items, std::min(most_items * kWindowPairsPerItem, kLargestWindow)};
  const uint64_t in_one = std::min(std::bit_ceil(items), most_items);
  if (std::max(items, op.most.count) <= in_one) return {in_one, tile.window, true};
  const uint64_t windows = divide_up(op.usual.capacity, divide_up(items, most_items) * tile.window);
  if (windows > 1 && windows <= kMostShrinking) {
    tile.items /= std::bit_ceil(windows);
    // With a look-back, further tiles cost more than a longer window.
    if (op.ordered && 2 * tile.window <= kLargestWindow) tile = {2 * tile.items, 2 * tile.window};
  }
  while (tile.items >= 2 * kFewestItems && items < kFewestTiles * tile.items) tile.items /= 2;
  return tile;
}

void dispatch_tiles_and_jobs(const Description& op, Planner& planner, ExpandTile tile,
                             uint64_t whole_jobs) {
  constexpr uint64_t kJobBytes = 16;
  constexpr uint64_t kCounterLines = 3;
  constexpr uint64_t kStandbyGroups = 512;

  const GroupCount tiles{.per_input = 1, .per_group = tile.items};
  // Where the capacity suggests that tiles fit their windows, few groups stand by for jobs.
  const bool all_post_jobs = op.usual.capacity > tiles.at(op.usual) * tile.window;
  planner.define("ALL_POST_JOBS", macro_flag(all_post_jobs));
  // A tile adds one job to those of the cuts. Unless all post, it has more than a window of pairs.
  GroupCount jobs{.fixed = whole_jobs + op.most.capacity / tile.window + 1};
  if (all_post_jobs)
    jobs = {.fixed = whole_jobs * tile.items, .per_input = 1, .per_group = tile.items};
  planner.require_loop((whole_jobs + 2 * tile.window) / planner.threads() + 64);

  auto arguments = plan_pairs(op, planner);
  arguments.push_back({"jobs", planner.scratch("jobs", (jobs.at(op.most) + 1) * kJobBytes)});
  arguments.push_back({"counters", planner.state("counters", kCounterLines * kLineBytes)});
  dispatch_tiles(op, planner,
                 {.label = "tiles", .source = "expand/balanced_tiles.comp", .arguments = arguments},
                 tiles, op.ordered ? TileOrder::kLookBack : TileOrder::kAny);
  if (!all_post_jobs && !planner.device().limits.loop_steps) jobs.most = kStandbyGroups;
  planner.dispatch({.label = "jobs",
                    .source = "expand/balanced_jobs.comp",
                    .groups = jobs,
                    .arguments = arguments});
}

}  // namespace

std::vector<Argument> plan_pairs(const Description& op, Planner& planner) {
  std::vector<Argument> arguments = plan_operands(op, planner);
  arguments.push_back({"total", op.buffers.total});
  arguments.push_back({"capacity", op.most.capacity});
  return arguments;
}

void plan_balanced_expand(const Description& op, Planner& planner) {
  const auto kernel = op.ordered ? TunedKernel::kOrderedExpand : TunedKernel::kExpand;
  const TileShape shape =
      plan_tile(planner, tuned_shape(kernel, planner.device(), op.usual.count, kWordBytes),
                kWordBytes + kWindowPairsPerItem / 2, 3 * kWordBytes);
  const ExpandTile tile = expand_tile(op, shape.size());
  if (tile.items < std::min(op.usual.count, shape.size())) planner.tile_edges(tile.items);
  const uint64_t job_pairs =
      std::min<uint64_t>(planner.option(kJobPairs, 4096), std::bit_floor(tile.window));
  planner.define("TILE_ITEMS", tile.items);
  planner.define("SEARCH_STEPS", std::bit_width(tile.items - 1));
  planner.define("WINDOW_PAIRS", tile.window);
  planner.define("JOB_PAIRS", job_pairs);
  planner.edge(tile.window);

  const uint64_t whole_jobs = divide_up(op.most.capacity, job_pairs);
  if (!tile.is_only) {
    dispatch_tiles_and_jobs(op, planner, tile, whole_jobs);
    return;
  }
  planner.dispatch({.label = "expand",
                    .source = "expand/balanced_one_tile.comp",
                    .groups = whole_jobs,
                    .arguments = plan_pairs(op, planner)});
}

}  // namespace gpubench
