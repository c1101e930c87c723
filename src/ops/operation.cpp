#include "ops/operation.hpp"

#include "ops/append.hpp"
#include "ops/expand.hpp"
#include "ops/histogram.hpp"
#include "ops/reduce.hpp"
#include "ops/runs.hpp"
#include "ops/scan.hpp"
#include "ops/segmented.hpp"
#include "ops/sort.hpp"
#include "ops/tiles.hpp"

namespace gpubench {
namespace {

struct OperationEntry {
  void (*plan)(const Description&, Planner&);
  Parameters own_options;
};

OperationEntry entry_of(Operation operation) {
  switch (operation) {
    case Operation::kScan:
      return {plan_single_pass_scan, {&kLoopingGroups}};
    case Operation::kReduce:
      return {plan_single_pass_reduce, {&kMaxGroups}};
    case Operation::kAppend:
      return {plan_tiled_append, {&kByRows, &kLoopingGroups}};
    case Operation::kExpand:
      return {plan_balanced_expand,
              {&kOwnPairs, &kJobPairs, &kStandbyGroups, &kOnePass, &kAllPost, &kLoopingGroups}};
    case Operation::kSegmentedScan:
      return {plan_segmented_scan, {&kStoredStarts, &kPerSegment, &kLoopingGroups}};
    case Operation::kSort:
      return {plan_sort,
              {&kMerges, &kWays, &kDigitBits, &kBallots, &kOddLanesFirst, &kMaxGroups,
               &kLoopingGroups}};
    case Operation::kHistogram:
      return {plan_histogram,
              {&kGroupSize, &kItemsPerThread, &kCaches, &kWindowBins, &kMaxGroups, &kMaxGroupsX}};
    case Operation::kReduceByKey:
    case Operation::kRunLength:
      return {plan_single_pass_runs, {&kLoopingGroups}};
    default:
      return {plan_segmented_reduce,
              {&kStreams, &kWalks, &kSegmentsPerThread, &kBlocksPerTile, &kStoredCuts, &kPerSegment,
               &kLoopingGroups}};
  }
}

}  // namespace

Parameters options_of(Operation operation) {
  Parameters own = entry_of(operation).own_options;
  // Its groups pass nothing to one another, and it has no subgroup operations.
  if (operation == Operation::kHistogram) return own;
  return with_tile_options(own);
}

void plan_operation(const Description& op, Planner& planner) {
  if (op.operation != Operation::kHistogram) planner.prefer_subgroups();
  entry_of(op.operation).plan(op, planner);
  planner.reset_state();
}

}  // namespace gpubench
