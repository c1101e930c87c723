#include <algorithm>

#include "base/numeric.hpp"
#include "ops/scan.hpp"
#include "ops/tuning.hpp"
#include "primitives/inputs/placement.hpp"
#include "primitives/scan/problem.hpp"

namespace gpubench {
namespace {

// One level of a pyramid. Those above the first hold totals, which are scanned in place, forward
// and inclusively.
struct ScanLevel {
  std::vector<Argument> arguments;
  uint64_t tiles;
  Defines defines;
};

// Where the count is on the device, the upper levels scan the totals of all the tiles that there
// could be. Those past the count reach no result.
std::vector<ScanLevel> plan_pyramid(const Description& op, Planner& planner, uint64_t tile) {
  std::vector<ScanLevel> levels;
  ScanLevel level{plan_operands(op, planner), aligned_tiles(op, tile).at(op.most),
                  order_defines(op.exclusive, op.backward)};
  for (;;) {
    const BufferId totals = planner.scratch("totals", level.tiles * op.fold.bytes());
    level.arguments.push_back({"totals", totals});
    levels.push_back(level);
    if (level.tiles == 1) break;
    level = {{{"source", totals}, {"target", totals}, {"size", level.tiles}},
             divide_up(level.tiles, tile),
             order_defines(false, false)};
    level.defines.insert({{"COUNT_ON_DEVICE", "0"}, {"ANY_ALIGNMENT", "0"}, {"IN_PLACE", "1"}});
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
                    .arguments = level.arguments});
}

SkipReason shifts_its_input(const Settings& settings) {
  if (!settings.get(kInPlace) || settings.get(kMode) != Mode::kExclusive) return std::nullopt;
  return "it cannot do an exclusive scan in place, since it reads an input that another tile "
         "overwrites";
}

void plan_multi_level(const ProblemShape& shape, Planner& planner) {
  plan_fold(planner, shape.operation.fold);
  const uint32_t group_size = planner.group_size(512, shape.operation.fold.bytes());
  planner.tile_edges(group_size);
  const auto levels = plan_pyramid(shape.operation, planner, group_size);
  const std::string source = "scan/multi_level.comp";
  for (const ScanLevel& level : levels) dispatch_level(planner, "scan groups", source, level);
  for (auto level = levels.rbegin() + 1; level != levels.rend(); ++level) {
    dispatch_level(planner, "add offsets", source, *level, {{"ADD_OFFSETS", "1"}});
  }
}

void plan_reduce_then_scan(const ProblemShape& shape, Planner& planner) {
  planner.prefer_subgroups();
  plan_fold(planner, shape.operation.fold);
  const TileShape tile = plan_tile(planner, {256, 16}, 0, shape.operation.fold.bytes());
  const auto levels = plan_pyramid(shape.operation, planner, tile.size());
  const std::string source = "scan/reduce_then_scan.comp";
  for (const ScanLevel& level : std::span(levels).first(levels.size() - 1)) {
    dispatch_level(planner, "reduce tiles", source, level, {{"TOTALS", "1"}});
  }
  for (size_t level = levels.size(); level > 0; --level) {
    dispatch_level(planner, "scan tiles", source, levels[level - 1]);
  }
}

}  // namespace

std::vector<Variant> scan_variants() {
  return {
      {.name = "multi-level",
       .help = "a pyramid of shared-memory scans, an element a thread",
       .options = {&kGroupSize, &kMaxGroupsX},
       .skip_reason = shifts_its_input,
       .plan = plan_multi_level},
      {.name = "reduce-then-scan",
       .help = "tile totals, a scan of those, then a second read of the input",
       .options = {&kGroupSize, &kItemsPerThread, &kSubgroups, &kSubgroupSize, &kShuffleScans,
                   &kMaxGroupsX},
       .plan = plan_reduce_then_scan},
      tuned_variant(Operation::kScan, "single-pass",
                    "decoupled look-back that needs no forward progress between groups"),
  };
}

}  // namespace gpubench
