#include "ops/histogram.hpp"
#include "ops/reduce.hpp"
#include "plan/options.hpp"
#include "primitives/histogram/problem.hpp"

namespace gpubench {
namespace {

void plan_global_atomics(const ProblemShape& shape, Planner& planner) {
  const auto arguments = plan_empty_histogram(shape.operation, planner);
  const uint64_t threads = planner.group_size(256);
  planner.tile_edges(threads);
  planner.dispatch({.label = "count",
                    .source = "histogram/global_atomic.comp",
                    .groups = GroupCount{.per_input = 1, .per_group = threads},
                    .arguments = arguments});
}

void plan_shared_atomics(const ProblemShape& shape, Planner& planner) {
  const Description& op = shape.operation;
  const auto arguments = plan_empty_histogram(op, planner);
  const uint32_t threads = planner.group_size(512);
  planner.tile_edges(threads);
  plan_tally(op, planner, op.bins);
  const auto resident = static_cast<uint32_t>(resident_groups(planner.device(), threads));
  planner.dispatch({.label = "count",
                    .source = "histogram/shared_atomic.comp",
                    .defines = {{"COPIES", "1"}},
                    .groups = striding_groups(op, planner, threads, 2, resident),
                    .arguments = arguments});
}

}  // namespace

std::vector<Variant> histogram_variants() {
  return {
      {.name = "global-atomic",
       .help = "an atomic on the buffer for each input",
       .options = {&kGroupSize, &kMaxGroupsX},
       .plan = plan_global_atomics},
      {.name = "shared-atomic",
       .help = "each group counts in shared memory, and then adds its counts to the buffer",
       .options = {&kGroupSize, &kMaxGroups, &kMaxGroupsX},
       .plan = plan_shared_atomics},
      tuned_variant(
          Operation::kHistogram, "windowed",
          "wide loads, with a window or a cache of the bins in each group's shared memory"),
  };
}

}  // namespace gpubench
