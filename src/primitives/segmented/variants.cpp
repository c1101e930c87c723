#include <algorithm>

#include "primitives/common/look_back.hpp"
#include "primitives/common/parameters.hpp"
#include "primitives/segmented/problem.hpp"
#include "primitives/segmented/tiling.hpp"
#include "support/numeric.hpp"

namespace gpubench {
namespace {

const Key<bool> kStoredCuts{{
    .name = "stored_cuts",
    .help = "a first pass finds the tiles' segments, in place of a search in each group",
    .domain = Flag{},
    .tunings = {false, true},
}};

const Key<bool> kPerSegment{{
    .name = "per_segment",
    .help = "a group for each segment in place of tiles, which is quicker for tiny problems",
    .domain = Flag{},
    .samples = {false},
}};

std::vector<Argument> plan_segments(const SegmentedProblem& problem, Planner& planner) {
  planner.prefer_subgroups();
  plan_fold(planner, problem.fold);
  planner.define("REDUCE", static_cast<uint64_t>(!problem.scan));
  planner.define("EXCLUSIVE", static_cast<uint64_t>(problem.scan == Mode::kExclusive));
  return {{"source", SegmentedProblem::kSource},
          {"target", SegmentedProblem::kTarget},
          {"offsets", SegmentedProblem::kOffsets},
          {"size", problem.segments->total()},
          {"segments", problem.segments->items()}};
}

void dispatch_per_segment(const SegmentedProblem& problem, Planner& planner, uint32_t group_size,
                          std::vector<Argument> arguments) {
  constexpr uint64_t kLoopsPerStep = 16;
  planner.require_loop(divide_up(problem.segments->largest(), group_size) * kLoopsPerStep);
  planner.dispatch({.label = "segments",
                    .source = "segmented/group_per_segment.comp",
                    .groups = problem.segments->items(),
                    .arguments = std::move(arguments)});
}

void plan_group_per_segment(const SegmentedProblem& problem, Planner& planner) {
  const auto arguments = plan_segments(problem, planner);
  const uint32_t group_size = planner.group_size(128, 0, problem.fold.bytes());
  planner.tile_edges(group_size);
  dispatch_per_segment(problem, planner, group_size, arguments);
}

// So few that a group for each runs at once, and so short on average that each needs a step or two.
bool is_tiny(const SegmentedProblem& problem) {
  const Layout& segments = *problem.segments;
  return segments.items() <= 1024 &&
         segments.total() <= std::min<uint64_t>(64 * segments.items(), 8192);
}

void plan_balanced_segments(const SegmentedProblem& problem, Planner& planner) {
  auto arguments = plan_segments(problem, planner);
  const Tiling tiling = plan_tiling(problem, planner);

  if (planner.option(kPerSegment, is_tiny(problem))) {
    dispatch_per_segment(problem, planner, tiling.group_size, arguments);
    return;
  }

  const uint64_t tiles = tiling.tiles;
  const bool stored_cuts = planner.option(kStoredCuts, tiling.favours_stored_cuts);
  planner.define("STORED_CUTS", static_cast<uint64_t>(stored_cuts));
  if (stored_cuts) {
    arguments.push_back({"cuts", planner.scratch("cuts", (tiles + 1) * kWordBytes)});
    arguments.push_back({"tiles", tiles});
    arguments.push_back({"probes", uint64_t{tiles > 4096 ? 8U : 32U}});
    planner.dispatch({.label = "find cuts",
                      .source = "segmented/cuts.comp",
                      .groups = divide_up(tiles + 1, tiling.group_size / planner.lanes()),
                      .arguments = arguments});
  }
  planner.dispatch({.label = "tiles",
                    .source = tiling.source,
                    .groups = tiles,
                    .arguments = with_look_back(planner, tiles, arguments)});
}

std::vector<Variant> segmented_variants(Parameters tile_options) {
  tile_options.insert(tile_options.begin(), {&kGroupSize, &kItemsPerThread});
  tile_options.insert(tile_options.end(),
                      {&kStoredCuts, &kPerSegment, &kSubgroups, &kSubgroupSize, &kShuffleScans,
                       &kTickets, &kWithholdEvery, &kMaxGroupsX});
  return {
      {.name = "group-per-segment",
       .help = "a group walks each segment",
       .options = {&kGroupSize, &kSubgroups, &kSubgroupSize, &kMaxGroupsX},
       .plan = planned_by(plan_group_per_segment)},
      {.name = "balanced",
       .help = "equal tiles of elements and segment ends, joined by look-back",
       .tuned = true,
       .options = std::move(tile_options),
       .plan = planned_by(plan_balanced_segments)},
  };
}

}  // namespace

std::vector<Variant> segmented_scan_variants() { return segmented_variants({}); }

std::vector<Variant> segmented_reduce_variants() {
  return segmented_variants({&kStreams, &kSegmentsPerThread, &kBlocksPerTile});
}

}  // namespace gpubench
