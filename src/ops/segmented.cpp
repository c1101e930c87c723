#include "ops/segmented.hpp"

#include "base/numeric.hpp"
#include "ops/tiles.hpp"

namespace gpubench {
namespace {

// So few that a group for each runs at once, and so short on average that each needs a step or two.
bool is_tiny(const Description& op) {
  constexpr uint64_t kFewSegments = 1024;
  constexpr uint64_t kFewElements = 8192;
  const auto are_few = [](const Sizes& sizes) {
    return sizes.segments <= kFewSegments && sizes.count <= kFewElements;
  };
  return are_few(op.usual) && are_few(op.most) && op.usual.count <= 64 * op.usual.segments;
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

void dispatch_per_segment(Planner& planner, uint64_t longest, std::vector<Argument> arguments) {
  constexpr uint64_t kLoopsPerStep = 16;
  planner.require_loop(divide_up(longest, planner.threads()) * kLoopsPerStep);
  planner.dispatch({.label = "segments",
                    .source = "segmented/group_per_segment.comp",
                    .groups = GroupCount{.per_segment = 1},
                    .arguments = std::move(arguments)});
}

void plan_balanced_segments(const Description& op, Planner& planner) {
  auto arguments = plan_segments(op, planner);
  const Tiling tiling = plan_tiling(op, planner, arguments);
  if (planner.option(kPerSegment, is_tiny(op))) {
    dispatch_per_segment(planner, op.most.count, arguments);
    return;
  }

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
