#include "ops/segmented.hpp"

#include "base/numeric.hpp"
#include "ops/per_segment.hpp"
#include "ops/scan.hpp"
#include "ops/tiles.hpp"

namespace gpubench {
namespace {

// As kernels/segmented/marks.glsl and store_starts.comp have them.
constexpr uint64_t kMarksPerThread = 8;
constexpr uint64_t kMarkBytesPerThread = 32;
constexpr uint64_t kMarkLoopSteps = 32;  // at most, for a batch

// A tile's own search hides behind its loads while the offsets are few enough to stay in the cache.
// Where most segments are empty, there are too few tiles to read the offsets quickly.
bool starts_are_worth_a_pass(const Description& op) {
  constexpr uint64_t kFewSegments = 1 << 14;
  constexpr uint64_t kCachedSegments = 1 << 19;
  const auto& [count, segments, capacity] = op.usual;
  return segments > kCachedSegments || (segments > kFewSegments && segments > 4 * count);
}

void dispatch_cuts(const Description& op, Planner& planner, const GroupCount& tiles,
                   std::vector<Argument>& arguments) {
  arguments.push_back({"cuts", planner.scratch("cuts", (tiles.at(op.most) + 1) * kWordBytes)});
  arguments.push_back({"probes", uint64_t{tiles.at(op.usual) > 4096 ? 8U : 32U}});
  // A subgroup finds each cut. There is one more than the tiles, of which there is at least one.
  GroupCount groups = tiles;
  groups.fixed = tiles.per_group + 1;
  groups.per_group *= planner.threads() / planner.lanes();
  planner.dispatch({.label = "find cuts",
                    .source = "segmented/cuts.comp",
                    .groups = groups,
                    .arguments = arguments});
}

}  // namespace

std::vector<Argument> plan_segments(const Description& op, Planner& planner) {
  plan_fold(planner, op.fold);
  planner.define("REDUCE", macro_flag(!op.scans()));
  planner.define("EXCLUSIVE", macro_flag(op.exclusive));
  return plan_operands(op, planner);
}

void plan_segmented_scan(const Description& op, Planner& planner) {
  auto arguments = plan_segments(op, planner);
  const uint64_t bytes = op.fold.bytes();
  const TileShape tile =
      plan_tile(planner,
                tuned_shape(TunedKernel::kSegmentedScan, planner.device(), op.usual.count, bytes,
                            {.mean_length = mean_length(op)}),
                0, 3 * bytes + kWordBytes, kMarkBytesPerThread);
  if (planner.option(kScansPerSegment, suits_scan_per_segment(op))) {
    dispatch_per_segment(planner, op.most.count, arguments);
    return;
  }

  const GroupCount tiles = aligned_tiles(op, tile.size());
  const uint64_t batch = tile.group_size * kMarksPerThread;
  planner.edge(batch);
  const bool stored_starts = planner.option(kStoredStarts, starts_are_worth_a_pass(op));
  planner.define("STORED_STARTS", macro_flag(stored_starts));
  if (stored_starts) {
    arguments.push_back({"starts", planner.state("starts", tiles.at(op.most) * tile.size() / 8)});
    planner.dispatch({.label = "mark starts",
                      .source = "segmented/store_starts.comp",
                      .groups = within_looping_groups(
                          op, planner, {.per_segment = 1, .per_group = batch}, kMarkLoopSteps),
                      .arguments = arguments});
  } else {
    // Among more tiles, the brackets' scattered reads cost more than a search's further steps.
    planner.define("BRACKETS",
                   macro_flag(planner.option(kBrackets, op.usual.count * bytes < 4 * kMiB)));
    planner.require_loop(op.most.segments / batch);
  }
  dispatch_tiles(op, planner,
                 {.label = "tiles",
                  .source = "segmented/balanced_scan.comp",
                  .defines = order_defines(op.exclusive, false),
                  .arguments = arguments},
                 tiles, TileOrder::kLookBack);
}

void plan_segmented_reduce(const Description& op, Planner& planner) {
  auto arguments = plan_segments(op, planner);
  const Settings& given = planner.given();
  const bool asks_for_tiles = given.has(kStreams) || given.has(kWalks) || given.has(kStoredCuts);
  if (planner.option(kReducesPerSegment,
                     !asks_for_tiles && suits_reduce_per_segment(op, planner.device()))) {
    plan_reduce_per_segment(op, planner, arguments);
    return;
  }

  const Tiling tiling = plan_tiling(op, planner, arguments);
  const bool stored_cuts = planner.option(kStoredCuts, tiling.favours_stored_cuts);
  planner.define("STORED_CUTS", macro_flag(stored_cuts));
  if (stored_cuts) dispatch_cuts(op, planner, tiling.tiles, arguments);
  dispatch_tiles(op, planner,
                 {.label = "tiles",
                  .source = tiling.source,
                  .defines = tiling.defines,
                  .arguments = arguments},
                 tiling.tiles, TileOrder::kLookBack);
}

}  // namespace gpubench
