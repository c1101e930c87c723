#include <algorithm>
#include <bit>

#include "primitives/common/look_back.hpp"
#include "primitives/common/parameters.hpp"
#include "primitives/common/tuning.hpp"
#include "primitives/expand/problem.hpp"
#include "support/numeric.hpp"

namespace gpubench {
namespace {

// Thread numbers are packed into bytes.
const Key<uint32_t> kBroadcastGroupSize{{
    .name = kGroupSize.name,
    .help = kGroupSize.help,
    .domain = Whole{.least = 32, .most = 256, .power_of_two = true},
    .samples = wholes(32, 128, 256),
    .tunings = wholes(32, 64, 128, 256),
}};

const Key<uint32_t> kPersistentGroups{{
    .name = "groups",
    .help = "persistent groups",
    .domain = Whole{.least = 1, .most = 1 << 20},
    .samples = wholes(1, 7),
    .tunings = wholes(500, 1000, 2000, 3500, 8000),
}};

const Key<uint32_t> kJobPairs{{
    .name = "job_pairs",
    .help = "the most pairs that a group writes when a tile's pairs are shared out",
    .domain = Whole{.least = 256, .most = 16384, .power_of_two = true},
    .samples = wholes(256, 8192),
    .tunings = wholes(1024, 2048, 4096, 8192, 16384),
}};

std::vector<Argument> expand_arguments(const ExpandProblem& problem) {
  return {{"counts", ExpandProblem::kCounts},
          {"pairs", ExpandProblem::kPairs},
          {"total", ExpandProblem::kTotal},
          {"items", problem.layout->items()},
          {"capacity", problem.capacity}};
}

void plan_thread_per_item(const ExpandProblem& problem, Planner& planner) {
  const uint32_t group_size = planner.group_size(64);
  planner.tile_edges(group_size);
  planner.require_loop(problem.layout->largest() + 1);
  planner.dispatch({.label = "clear",
                    .source = "common/clear.comp",
                    .arguments = {{"total", ExpandProblem::kTotal}}});
  planner.dispatch({.label = "expand",
                    .source = "expand/naive_atomic.comp",
                    .groups = divide_up(problem.layout->items(), group_size),
                    .arguments = expand_arguments(problem)});
}

void plan_broadcast(const ExpandProblem& problem, Planner& planner) {
  const uint32_t group_size = planner.group_size(64, 4 * kWordBytes);
  planner.tile_edges(group_size);
  const Layout& layout = *problem.layout;
  const uint64_t batches = divide_up(layout.items(), group_size);
  uint64_t batches_per_group = batches;
  uint64_t groups = planner.option(kPersistentGroups, 3500);
  if (const auto limit = planner.device().limits.loop_steps) {
    // Bound each group's work, and launch enough groups to finish.
    const uint64_t rounds = std::min(layout.largest(), divide_up(layout.total(), group_size)) + 2;
    const uint64_t loops_per_round = std::bit_width(group_size) + group_size / 16 + 4;
    planner.require_loop(rounds * loops_per_round);
    batches_per_group = *limit / (rounds * loops_per_round);
    groups = std::max(groups, divide_up(batches, batches_per_group));
  }

  const BufferId cursor = planner.scratch("cursor", kWordBytes);
  planner.dispatch({.label = "clear",
                    .source = "common/clear.comp",
                    .defines = {{"CLEAR_CURSOR", "1"}},
                    .arguments = {{"total", ExpandProblem::kTotal}, {"cursor", cursor}}});
  auto arguments = expand_arguments(problem);
  arguments.insert(arguments.end(), {{"cursor", cursor}, {"batches_per_group", batches_per_group}});
  planner.dispatch({.label = "expand",
                    .source = "expand/broadcast.comp",
                    .groups = groups,
                    .arguments = arguments});
}

// A group indexes so many pairs at once for each item that its threads can hold, or twice as many.
constexpr uint64_t kWindowPairsPerItem = 8;

struct ExpandTile {
  uint64_t items;
  uint64_t window;
};

// Tiles get fewer items than their threads can hold where that keeps the device busy, or lets most
// of them write their own pairs. The capacity is the only clue to the counts.
ExpandTile expand_tile(const ExpandProblem& problem, uint64_t most_items) {
  constexpr uint64_t kLargestWindow = 16384;
  constexpr uint64_t kFewestItems = 64;
  constexpr uint64_t kFewestTiles = 128;
  constexpr uint64_t kMostShrinking = 4;

  const uint64_t items = problem.layout->items();
  ExpandTile tile{most_items, std::min(most_items * kWindowPairsPerItem, kLargestWindow)};
  if (items <= most_items) return {std::min(std::bit_ceil(items), most_items), tile.window};
  const uint64_t windows = divide_up(problem.capacity, divide_up(items, most_items) * tile.window);
  if (windows > 1 && windows <= kMostShrinking) {
    tile.items /= std::bit_ceil(windows);
    // With a look-back, further tiles cost more than a longer window.
    if (problem.ordered && 2 * tile.window <= kLargestWindow) {
      tile = {2 * tile.items, 2 * tile.window};
    }
  }
  while (tile.items >= 2 * kFewestItems && items < kFewestTiles * tile.items) tile.items /= 2;
  return tile;
}

void plan_balanced_expand(const ExpandProblem& problem, Planner& planner) {
  constexpr uint64_t kJobBytes = 16;
  constexpr uint64_t kCounterBytes = 512;
  constexpr uint64_t kStandbyGroups = 512;

  planner.prefer_subgroups();
  const uint64_t items = problem.layout->items();
  const auto kernel = problem.ordered ? TunedKernel::kOrderedExpand : TunedKernel::kExpand;
  const TileShape tile =
      plan_tile(planner, tuned_shape(kernel, planner.device(), items, kWordBytes),
                kWordBytes + kWindowPairsPerItem / 2, 3 * kWordBytes);
  const auto [tile_items, window] = expand_tile(problem, tile.size());
  planner.define("TILE_ITEMS", tile_items);
  if (tile_items < std::min(items, tile.size())) planner.tile_edges(tile_items);
  const uint64_t tiles = std::max<uint64_t>(divide_up(items, tile_items), 1);
  const uint64_t job_pairs =
      std::min<uint64_t>(planner.option(kJobPairs, 4096), std::bit_floor(window));
  planner.define("ORDERED", static_cast<uint64_t>(problem.ordered));
  planner.define("SEARCH_STEPS", std::bit_width(tile_items - 1));
  planner.define("WINDOW_PAIRS", window);
  planner.define("JOB_PAIRS", job_pairs);
  planner.edge(window);

  const uint64_t whole_jobs = divide_up(problem.capacity, job_pairs);
  if (tiles == 1) {
    planner.dispatch({.label = "expand",
                      .source = "expand/balanced_one_tile.comp",
                      .groups = whole_jobs,
                      .arguments = expand_arguments(problem)});
    return;
  }

  // Where the capacity suggests that tiles fit their windows, few groups stand by for jobs.
  const bool all_post_jobs = problem.capacity > tiles * window;
  planner.define("ALL_POST_JOBS", static_cast<uint64_t>(all_post_jobs));
  // A tile adds one job to those of the cuts. Unless all post, it has more than a window of pairs.
  const uint64_t most_jobs = whole_jobs + (all_post_jobs ? tiles : problem.capacity / window + 1);
  const bool stands_by = !all_post_jobs && !planner.device().limits.loop_steps;
  const uint64_t job_groups = stands_by ? std::min(most_jobs, kStandbyGroups) : most_jobs;
  planner.require_loop(whole_jobs / tile.group_size + window / tile.group_size * 2 + 64);

  auto arguments = expand_arguments(problem);
  arguments.insert(arguments.end(), {{"jobs", planner.scratch("jobs", (most_jobs + 1) * kJobBytes)},
                                     {"counters", planner.scratch("counters", kCounterBytes)}});
  auto with_run = arguments;
  with_run.push_back({"run", RunNumber{}});
  planner.dispatch(
      {.label = "tiles",
       .source = "expand/balanced_tiles.comp",
       .groups = tiles,
       .arguments = problem.ordered ? with_look_back(planner, tiles, arguments) : with_run});
  planner.dispatch({.label = "jobs",
                    .source = "expand/balanced_jobs.comp",
                    .groups = job_groups,
                    .arguments = with_run});
}

}  // namespace

std::vector<Variant> expand_variants() {
  return {
      {.name = "naive-atomic",
       .help = "a thread for each item, which reserves its range with one atomic",
       .options = {&kGroupSize, &kMaxGroupsX},
       .objection = keeps_no_order,
       .plan = planned_by(plan_thread_per_item)},
      {.name = "broadcast",
       .help = "persistent groups that deal out a batch's work, a pair a thread in each round",
       .options = {&kBroadcastGroupSize, &kPersistentGroups, &kMaxGroupsX},
       .objection = keeps_no_order,
       .plan = planned_by(plan_broadcast)},
      {.name = "balanced",
       .help = "tiles of items, with those that emit many pairs cut into equal jobs",
       .tuned = true,
       .options = {&kGroupSize, &kItemsPerThread, &kJobPairs, &kSubgroups, &kSubgroupSize,
                   &kShuffleScans, &kTickets, &kWithholdEvery, &kMaxGroupsX},
       .plan = planned_by(plan_balanced_expand)},
  };
}

}  // namespace gpubench
