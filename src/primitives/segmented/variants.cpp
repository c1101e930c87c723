#include "ops/per_segment.hpp"
#include "ops/segmented.hpp"
#include "primitives/segmented/problem.hpp"

namespace gpubench {
namespace {

void plan_group_per_segment(const ProblemShape& shape, Planner& planner) {
  planner.prefer_subgroups();
  const auto arguments = plan_segments(shape.operation, planner);
  planner.tile_edges(planner.group_size(128, 0, shape.operation.fold.bytes()));
  dispatch_per_segment(planner, shape.longest, arguments);
}

}  // namespace

std::vector<Variant> segmented_variants(Operation operation) {
  return {
      {.name = "group-per-segment",
       .help = "a group walks each segment",
       .options = {&kGroupSize, &kSubgroups, &kSubgroupSize, &kMaxGroupsX},
       .plan = plan_group_per_segment},
      tuned_variant(operation, "balanced",
                    "equal tiles of elements and segment ends, joined by look-back"),
  };
}

}  // namespace gpubench
