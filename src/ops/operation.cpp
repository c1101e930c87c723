#include "ops/operation.hpp"

#include "ops/append.hpp"
#include "ops/expand.hpp"
#include "ops/histogram.hpp"
#include "ops/merge_sort.hpp"
#include "ops/parts.hpp"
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
  bool passes_totals = true;  // between lanes and between groups, which has options of its own
};

OperationEntry entry_of(Operation operation) {
  switch (operation) {
    case Operation::kScan:
      return {plan_single_pass_scan, {&kLoopingGroups}};
    case Operation::kReduce:
      return {plan_single_pass_reduce, {&kMaxGroups}};
    case Operation::kAppend:
      return {plan_tiled_append, {&kByRows, &kBySubgroups, &kLoopingGroups}};
    case Operation::kExpand:
      return {plan_balanced_expand,
              {&kOwnPairs, &kJobPairs, &kStandbyGroups, &kOnePass, &kAllPost, &kBySubgroups,
               &kLoopingGroups}};
    case Operation::kSegmentedScan:
      return {plan_segmented_scan,
              {&kStoredStarts, &kBrackets, &kScansPerSegment, &kLoopingGroups}};
    case Operation::kSort:
      return {plan_sort,
              {&kMerges, &kWays, &kDigitBits, &kRounds, &kTopDigits, &kLongestTie, &kBallots,
               &kOddLanesFirst, &kMaxGroups, &kLoopingGroups}};
    case Operation::kHistogram:
      return {plan_histogram,
              {&kGroupSize, &kItemsPerThread, &kCaches, &kParts, &kWindowBins, &kFollows,
               &kMaxGroups, &kMaxGroupsX},
              false};
    case Operation::kReduceByKey:
    case Operation::kRunLength:
      return {plan_single_pass_runs, {&kLoopingGroups}};
    default:
      return {plan_segmented_reduce,
              {&kStreams, &kWalks, &kSegmentsPerThread, &kBlocksPerTile, &kStoredCuts,
               &kReducesPerSegment, &kLoopingGroups}};
  }
}

}  // namespace

Parameters options_of(Operation operation) {
  const OperationEntry entry = entry_of(operation);
  return entry.passes_totals ? with_tile_options(entry.own_options) : entry.own_options;
}

void plan_operation(const Description& op, Planner& planner) {
  const OperationEntry entry = entry_of(op.operation);
  if (entry.passes_totals) planner.prefer_subgroups();
  entry.plan(op, planner);
  planner.reset_state();
}

}  // namespace gpubench
