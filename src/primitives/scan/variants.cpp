#include <algorithm>

#include "primitives/common/look_back.hpp"
#include "primitives/common/tuning.hpp"
#include "primitives/scan/problem.hpp"
#include "support/numeric.hpp"

namespace gpubench {
namespace {

// One level of a pyramid. Those above the first hold totals, which are scanned in place, forward
// and inclusively.
struct ScanLevel {
  BufferId source;
  BufferId target;
  uint64_t size;
  BufferId totals;
  uint64_t tiles;
  Defines defines;
};

Defines order_defines(Mode mode, Direction direction) {
  return {{"EXCLUSIVE", macro_flag(mode == Mode::kExclusive)},
          {"BACKWARD", macro_flag(direction == Direction::kBackward)}};
}

std::vector<ScanLevel> plan_pyramid(const ScanProblem& problem, Planner& planner, uint64_t tile) {
  std::vector<ScanLevel> levels;
  ScanLevel level{.source = ScanProblem::kSource,
                  .target = ScanProblem::kTarget,
                  .size = problem.input.size,
                  .defines = order_defines(problem.mode, problem.direction)};
  for (;;) {
    level.tiles = std::max<uint64_t>(divide_up(level.size, tile), 1);
    level.totals = planner.scratch("totals", level.tiles * problem.fold.bytes());
    levels.push_back(level);
    if (level.tiles == 1) break;
    level = {.source = level.totals,
             .target = level.totals,
             .size = level.tiles,
             .defines = order_defines(Mode::kInclusive, Direction::kForward)};
  }
  planner.edge(tile * tile);
  planner.edge(tile * tile * tile);
  return levels;
}

void dispatch_level(Planner& planner, std::string label, std::string source, const ScanLevel& level,
                    Defines defines = {}) {
  defines.insert(level.defines.begin(), level.defines.end());
  planner.dispatch({.label = std::move(label),
                    .source = std::move(source),
                    .defines = std::move(defines),
                    .groups = level.tiles,
                    .arguments = {{"source", level.source},
                                  {"target", level.target},
                                  {"totals", level.totals},
                                  {"size", level.size}}});
}

void plan_multi_level(const ScanProblem& problem, Planner& planner) {
  plan_fold(planner, problem.fold);
  const uint32_t group_size = planner.group_size(512, problem.fold.bytes());
  planner.tile_edges(group_size);
  const auto levels = plan_pyramid(problem, planner, group_size);
  const std::string source = "scan/multi_level.comp";
  for (const ScanLevel& level : levels) dispatch_level(planner, "scan groups", source, level);
  for (auto level = levels.rbegin() + 1; level != levels.rend(); ++level) {
    dispatch_level(planner, "add offsets", source, *level, {{"ADD_OFFSETS", "1"}});
  }
}

void plan_reduce_then_scan(const ScanProblem& problem, Planner& planner) {
  planner.prefer_subgroups();
  plan_fold(planner, problem.fold);
  const TileShape tile = plan_tile(planner, {256, 16}, 0, problem.fold.bytes());
  const auto levels = plan_pyramid(problem, planner, tile.size());
  const std::string source = "scan/reduce_then_scan.comp";
  for (const ScanLevel& level : std::span(levels).first(levels.size() - 1)) {
    dispatch_level(planner, "reduce tiles", source, level, {{"TOTALS", "1"}});
  }
  for (size_t level = levels.size(); level > 0; --level) {
    dispatch_level(planner, "scan tiles", source, levels[level - 1]);
  }
}

void plan_single_pass_scan(const ScanProblem& problem, Planner& planner) {
  planner.prefer_subgroups();
  plan_fold(planner, problem.fold);
  const uint64_t bytes = problem.fold.bytes();
  const TileShape tile = plan_tile(
      planner, tuned_shape(TunedKernel::kScan, planner.device(), problem.input.size, bytes), 0,
      bytes);
  const uint64_t tiles = divide_up(problem.input.size, tile.size());
  planner.dispatch({.label = "scan",
                    .source = "scan/single_pass.comp",
                    .defines = order_defines(problem.mode, problem.direction),
                    .groups = tiles,
                    .arguments = with_look_back(planner, tiles,
                                                {{"source", ScanProblem::kSource},
                                                 {"target", ScanProblem::kTarget},
                                                 {"size", problem.input.size}})});
}

}  // namespace

std::vector<Variant> scan_variants() {
  return {
      {.name = "multi-level",
       .help = "a pyramid of shared-memory scans, an element a thread",
       .options = {&kGroupSize, &kMaxGroupsX},
       .plan = planned_by(plan_multi_level)},
      {.name = "reduce-then-scan",
       .help = "tile totals, a scan of those, then a second read of the input",
       .options = {&kGroupSize, &kItemsPerThread, &kSubgroups, &kSubgroupSize, &kShuffleScans,
                   &kMaxGroupsX},
       .plan = planned_by(plan_reduce_then_scan)},
      {.name = "single-pass",
       .help = "decoupled look-back that needs no forward progress between groups",
       .tuned = true,
       .options = {&kGroupSize, &kItemsPerThread, &kSubgroups, &kSubgroupSize, &kShuffleScans,
                   &kTickets, &kWithholdEvery, &kMaxGroupsX},
       .plan = planned_by(plan_single_pass_scan)},
  };
}

}  // namespace gpubench
