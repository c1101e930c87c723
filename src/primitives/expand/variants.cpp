#include <algorithm>
#include <bit>

#include "base/numeric.hpp"
#include "ops/expand.hpp"
#include "ops/tuning.hpp"
#include "primitives/expand/problem.hpp"
#include "primitives/inputs/parameters.hpp"

namespace gpubench {
namespace {

// Thread numbers are packed into bytes.
const Key<uint32_t> kBroadcastGroupSize{{
    .name = kGroupSize.name,
    .help = kGroupSize.help,
    .domain = Whole{.least = 32, .most = 256, .power_of_two = true},
    .samples = wholes(32, 128, 256),
    .tunings = wholes(32, 64, 128, 256),
}};

const Key<uint32_t> kPersistentGroups{{
    .name = "groups",
    .help = "persistent groups",
    .domain = Whole{.least = 1, .most = 1 << 20},
    .samples = wholes(1, 7),
    .tunings = wholes(500, 1000, 2000, 3500, 8000),
}};

void plan_thread_per_item(const ProblemShape& shape, Planner& planner) {
  const uint32_t group_size = planner.group_size(64);
  planner.tile_edges(group_size);
  planner.require_loop(shape.longest + 1);
  const auto arguments = plan_pairs(shape.operation, planner);
  planner.dispatch({.label = "clear", .source = "clear/counters.comp", .arguments = arguments});
  planner.dispatch({.label = "expand",
                    .source = "expand/naive_atomic.comp",
                    .groups = GroupCount{.per_input = 1, .per_group = group_size},
                    .arguments = arguments});
}

void plan_broadcast(const ProblemShape& shape, Planner& planner) {
  const uint32_t group_size = planner.group_size(64, 4 * kWordBytes);
  planner.tile_edges(group_size);
  const uint64_t batches = divide_up(shape.operation.most.count, group_size);
  uint64_t batches_per_group = batches;
  uint64_t groups = planner.option(kPersistentGroups, 3500);
  if (const auto limit = planner.device().limits.loop_steps) {
    // Bound each group's work, and launch enough groups to finish.
    const uint64_t rounds = std::min(shape.longest, divide_up(shape.work, group_size)) + 2;
    const uint64_t loops_per_round = std::bit_width(group_size) + group_size / 16 + 4;
    planner.require_loop(rounds * loops_per_round);
    batches_per_group = *limit / (rounds * loops_per_round);
    groups = std::max(groups, divide_up(batches, batches_per_group));
  }

  const BufferId cursor = planner.scratch("cursor", kWordBytes);
  planner.dispatch({.label = "clear",
                    .source = "clear/counters.comp",
                    .defines = {{"CLEAR_CURSOR", "1"}},
                    .arguments = {{"total", ExpandProblem::kTotal}, {"cursor", cursor}}});
  auto arguments = plan_pairs(shape.operation, planner);
  arguments.insert(arguments.end(), {{"cursor", cursor}, {"batches_per_group", batches_per_group}});
  planner.dispatch({.label = "expand",
                    .source = "expand/broadcast.comp",
                    .groups = groups,
                    .arguments = arguments});
}

}  // namespace

std::vector<Variant> expand_variants() {
  return {
      {.name = "naive-atomic",
       .help = "a thread for each item, which reserves its range with one atomic",
       .options = {&kGroupSize, &kMaxGroupsX},
       .skip_reason = keeps_no_order,
       .plan = plan_thread_per_item},
      {.name = "broadcast",
       .help = "persistent groups that deal out a batch's work, a pair a thread in each round",
       .options = {&kBroadcastGroupSize, &kPersistentGroups, &kMaxGroupsX},
       .skip_reason = keeps_no_order,
       .plan = plan_broadcast},
      tuned_variant(Operation::kExpand, "balanced",
                    "tiles of items, with those that emit many pairs cut into equal jobs"),
  };
}

}  // namespace gpubench
