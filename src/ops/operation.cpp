#include "ops/operation.hpp"

#include "ops/append.hpp"
#include "ops/expand.hpp"
#include "ops/reduce.hpp"
#include "ops/scan.hpp"
#include "ops/segmented.hpp"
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
      return {plan_balanced_segments, {&kStoredCuts, &kPerSegment, &kLoopingGroups}};
    default:
      return {plan_balanced_segments,
              {&kStreams, &kWalks, &kSegmentsPerThread, &kBlocksPerTile, &kStoredCuts, &kPerSegment,
               &kLoopingGroups}};
  }
}

}  // namespace

Parameters options_of(Operation operation) {
  return with_tile_options(entry_of(operation).own_options);
}

void plan_operation(const Description& op, Planner& planner) {
  planner.prefer_subgroups();
  entry_of(op.operation).plan(op, planner);
  planner.reset_state();
}

}  // namespace gpubench
