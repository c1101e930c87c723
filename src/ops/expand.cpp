#include "ops/expand.hpp"

#include <algorithm>
#include <bit>

#include "base/numeric.hpp"
#include "ops/parts.hpp"
#include "ops/tiles.hpp"

namespace gpubench {
namespace {

// A group indexes so many pairs at once for each item that its threads can hold.
constexpr uint64_t kWindowPairsPerItem = 8;

enum class Design : uint8_t { kOneTile, kFewTiles, kTwoPasses, kParts };

struct ExpandShape {
  Design design = Design::kTwoPasses;
  uint64_t tile_items = 0;  // of the tile that a job scans, which with kParts is a part
  uint32_t job_threads = 0;
  uint64_t window = 0;
  uint64_t own_pairs = 0;
  uint64_t few_pairs = 0;  // a tile with no more posts no jobs, except with all_post
  uint64_t job_pairs = 0;
  bool all_post = false;
};

// The capacity is the only clue to the counts, and may be far more than the total. So it settles
// only choices that cost little when the counts are much smaller.
double most_mean_count(const Description& op) {
  return static_cast<double>(op.usual.capacity) /
         static_cast<double>(std::max<uint64_t>(op.usual.count, 1));
}

// Of the tiles' totals, in kernels/expand/balanced_few_tiles.comp.
uint64_t totals_per_thread(const Description& op) {
  return op.count_on_device ? kUsualHeadroom : 1;
}

// Tiles get fewer items than their threads can hold where that keeps the device busy.
uint64_t items_in_tile(uint64_t items, uint64_t most_items, uint64_t most_tiles) {
  constexpr uint64_t kFewestItems = 64;
  uint64_t tile = most_items;
  while (tile >= 2 * kFewestItems && items <= most_tiles * (tile / 2)) tile /= 2;
  return tile;
}

// Tiles of a few windows are best written by their own groups. Far larger ones are all shared out.
uint64_t preferred_own_pairs(const Description& op, uint64_t window) {
  constexpr uint64_t kWindows = 4;
  const double windows = most_mean_count(op) / kWindowPairsPerItem;
  return std::bit_floor(windows > 1 && windows <= kWindows + 1 ? kWindows * window : window);
}

// With fewer items there are too few subgroups to write more than a pair or two for each.
bool has_items_for_parts(const Description& op) {
  return op.usual.count >= 1'500'000 || most_mean_count(op) < 4;
}

ExpandShape plan_parts_shape(const Description& op, Planner& planner) {
  constexpr uint64_t kFewPairs = 1024;
  constexpr uint32_t kJobThreads = 256;
  const auto kernel = op.ordered ? TunedKernel::kOrderedParts : TunedKernel::kPartsExpand;
  const TileShape tile =
      plan_parts(planner, tuned_shape(kernel, planner.device(), op.usual.count, kWordBytes,
                                      {.mean_length = most_mean_count(op)}));
  ExpandShape shape{
      .design = Design::kParts,
      .tile_items = uint64_t{planner.lanes()} * tile.items_per_thread,
      .job_threads = std::min(tile.group_size, kJobThreads),
      .own_pairs = std::min<uint64_t>(planner.option(kOwnPairs, 4096), kMostPartOutputs),
      .job_pairs = planner.option(kJobPairs, 4096)};
  shape.window = shape.job_pairs;
  shape.few_pairs = std::min(shape.own_pairs, kFewPairs);
  if (shape.tile_items * (kWordBytes + 1) + shape.window / 4 > planner.device().limits.shared_bytes)
    throw Unsupported("a job's index does not fit in the device's shared memory");
  planner.define("FEW_PAIRS", shape.few_pairs);
  return shape;
}

ExpandShape plan_shape(const Description& op, Planner& planner) {
  constexpr uint64_t kLargestWindow = 16384;
  const DeviceInfo& device = planner.device();
  const uint64_t items = std::max<uint64_t>(op.usual.count, 1);
  const TileShape few = tuned_shape(TunedKernel::kFewTilesExpand, device, items, kWordBytes);
  const bool are_few = items <= few.group_size * few.size();
  const bool asks_for_groups = planner.given().has(kOnePass) || planner.given().has(kAllPost);
  if (plan_by_subgroups(planner, !are_few && has_items_for_parts(op) && !asks_for_groups))
    return plan_parts_shape(op, planner);

  const bool may_be_crowded = most_mean_count(op) > kWindowPairsPerItem;
  // One pass is slower on crowded tiles, but up to so many pairs by less than a second pass costs.
  constexpr uint64_t kFewPairs = 1'500'000;
  const bool one_pass =
      planner.option(kOnePass, are_few && (!may_be_crowded || op.usual.capacity <= kFewPairs));
  const TileShape tile = plan_tile(
      planner, one_pass ? few : tuned_shape(TunedKernel::kExpand, device, items, kWordBytes),
      kWordBytes + kWindowPairsPerItem / 2, 5 * kWordBytes);

  ExpandShape shape{.tile_items = items_in_tile(items, tile.size(), tile.group_size),
                    .job_threads = tile.group_size,
                    .window = std::min(tile.size() * kWindowPairsPerItem, kLargestWindow),
                    .all_post = planner.option(kAllPost, are_few && may_be_crowded)};
  shape.own_pairs = planner.option(
      kOwnPairs, static_cast<uint32_t>(one_pass ? std::bit_floor(shape.window)
                                                : preferred_own_pairs(op, shape.window)));
  shape.few_pairs = shape.own_pairs;
  shape.job_pairs =
      std::min<uint64_t>(planner.option(kJobPairs, 4096), std::bit_floor(shape.window));
  const uint64_t in_one = std::min(std::bit_ceil(items), tile.size());
  // A smaller maximum keeps the usual size's design, which is the one that `compile` foresees.
  const uint64_t most_items = std::max(items, op.most.count);
  if (most_items <= in_one) {
    shape.design = Design::kOneTile;
    shape.tile_items = in_one;
  } else if (one_pass && items > tile.size() &&
             most_items <= totals_per_thread(op) * tile.group_size * shape.tile_items) {
    shape.design = Design::kFewTiles;
  }
  if (shape.tile_items < std::min(op.usual.count, tile.size()))
    planner.tile_edges(shape.tile_items);
  return shape;
}

uint64_t parts_in_tile(const Planner& planner, const ExpandShape& shape) {
  return shape.design == Design::kParts ? planner.threads() / planner.lanes() : 1;
}

// A group for each job is quickest, but each one that finds none costs half a nanosecond. A driver
// that cuts long loops short gets them all the same.
uint64_t standby_groups(const Description& op, Planner& planner, const ExpandShape& shape,
                        uint64_t most_jobs) {
  const DeviceInfo& device = planner.device();
  const uint64_t resident = resident_groups(device, shape.job_threads);
  const bool tiles_may_all_fit =
      op.usual.capacity <= divide_up(op.usual.count, shape.tile_items) * shape.own_pairs;
  uint64_t preferred = tiles_may_all_fit ? divide_up(resident, 2) : 4 * resident;
  // There, even a group that finds no job scans the tile.
  if (shape.design == Design::kOneTile) preferred = 3 * resident;
  if (device.limits.loop_steps) preferred = uint64_t{1} << 20;
  const uint64_t groups = std::clamp<uint64_t>(
      most_jobs, 1, planner.option(kStandbyGroups, static_cast<uint32_t>(preferred)));
  const uint64_t own_jobs = 2 * divide_up(most_jobs, groups);
  // One tile, or one part of it, may have to post every job.
  const uint64_t posting_threads = planner.threads() / parts_in_tile(planner, shape);
  planner.require_loop((2 * shape.own_pairs + most_jobs) / posting_threads + 64);
  planner.require_loop((2 * std::max(shape.own_pairs, own_jobs * shape.job_pairs) + most_jobs) /
                           shape.job_threads +
                       64 * own_jobs);
  return groups;
}

void dispatch_one_tile(const Description& op, Planner& planner, const ExpandShape& shape) {
  planner.dispatch(
      {.label = "expand",
       .source = "expand/balanced_one_tile.comp",
       .groups = standby_groups(op, planner, shape, divide_up(op.most.capacity, shape.job_pairs)),
       .arguments = plan_pairs(op, planner)});
}

void dispatch_few_tiles(const Description& op, Planner& planner, const ExpandShape& shape) {
  plan_fold(planner, {});
  planner.define("GATHER_BATCH", totals_per_thread(op));
  const uint64_t standby =
      standby_groups(op, planner, shape, divide_up(op.most.capacity, shape.job_pairs));
  auto arguments = plan_pairs(op, planner);
  arguments.push_back({"standby_groups", standby});
  // An empty input has a tile too.
  const GroupCount groups{
      .fixed = standby * shape.tile_items + 1, .per_input = 1, .per_group = shape.tile_items};
  dispatch_tiles(
      op, planner,
      {.label = "expand", .source = "expand/balanced_few_tiles.comp", .arguments = arguments},
      groups, TileOrder::kGathers);
}

void dispatch_tiles_and_jobs(const Description& op, Planner& planner, const ExpandShape& shape) {
  constexpr uint64_t kJobBytes = 16;
  constexpr uint64_t kCounterLines = 4;

  planner.define("ALL_POST", macro_flag(shape.all_post));
  // A tile that posts jobs adds one to those of the cuts.
  uint64_t most_posting = divide_up(op.most.count, shape.tile_items);
  if (!shape.all_post)
    most_posting = std::min(most_posting, op.most.capacity / shape.few_pairs + 1);
  const uint64_t most_jobs = divide_up(op.most.capacity, shape.job_pairs) + most_posting + 1;
  auto arguments = plan_pairs(op, planner);
  arguments.push_back({"jobs", planner.scratch("jobs", most_jobs * kJobBytes)});
  arguments.push_back({"counters", planner.state("counters", kCounterLines * kLineBytes)});
  const uint64_t tile_items = shape.tile_items * parts_in_tile(planner, shape);
  dispatch_tiles(op, planner,
                 {.label = "tiles",
                  .source = shape.design == Design::kParts ? "expand/balanced_parts.comp"
                                                           : "expand/balanced_tiles.comp",
                  .defines = {{"TILE_ITEMS", std::to_string(tile_items)}},
                  .arguments = arguments},
                 {.per_input = 1, .per_group = tile_items},
                 op.ordered ? TileOrder::kLookBack : TileOrder::kAny);
  planner.dispatch({.label = "jobs",
                    .source = "expand/balanced_jobs.comp",
                    .defines = {{"GROUP_SIZE", std::to_string(shape.job_threads)}},
                    .groups = standby_groups(op, planner, shape, most_jobs),
                    .arguments = arguments});
}

}  // namespace

void plan_parent_index(Planner& planner, uint64_t most_parents, uint64_t window) {
  planner.define("SEARCH_STEPS", std::bit_width(most_parents - 1));
  planner.define("WINDOW_SIZE", window);
}

std::vector<Argument> plan_pairs(const Description& op, Planner& planner) {
  std::vector<Argument> arguments = plan_operands(op, planner);
  arguments.push_back({"total", op.buffers.total});
  arguments.push_back({"capacity", op.most.capacity});
  return arguments;
}

void plan_balanced_expand(const Description& op, Planner& planner) {
  const ExpandShape shape = plan_shape(op, planner);
  plan_parent_index(planner, shape.tile_items, shape.window);
  planner.define("TILE_ITEMS", shape.tile_items);
  planner.define("OWN_PAIRS", shape.own_pairs);
  planner.define("JOB_PAIRS", shape.job_pairs);
  planner.edge(shape.window);
  planner.edge(shape.own_pairs);
  if (shape.design == Design::kOneTile) {
    dispatch_one_tile(op, planner, shape);
  } else if (shape.design == Design::kFewTiles) {
    dispatch_few_tiles(op, planner, shape);
  } else {
    dispatch_tiles_and_jobs(op, planner, shape);
  }
}

}  // namespace gpubench
