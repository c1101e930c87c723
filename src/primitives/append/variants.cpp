#include "primitives/append/problem.hpp"
#include "primitives/common/look_back.hpp"
#include "primitives/common/parameters.hpp"
#include "primitives/common/tuning.hpp"
#include "support/numeric.hpp"
#include "support/text.hpp"

namespace gpubench {
namespace {

const Key<bool> kWideAtomic{{
    .name = "wide_atomic",
    .help = "unordered tiles count themselves in a 64-bit atomic, which saves a pass",
    .domain = Flag{},
    .samples = {false},
}};

std::vector<Argument> plan_slots(const AppendProblem& problem, Planner& planner) {
  planner.define("PER_ITEM", problem.rule.per_item);
  planner.define("VARYING", static_cast<uint64_t>(problem.rule.varying));
  std::vector<Argument> arguments{
      {"source", AppendProblem::kSource}, {"target", AppendProblem::kTarget},
      {"total", AppendProblem::kTotal},   {"size", problem.input.size},
      {"capacity", problem.capacity},     {"keep_below", uint64_t{problem.rule.keep_below}}};
  if (problem.groups_of) {
    planner.define("GROUPS_OF", *problem.groups_of);
    arguments.push_back({"dispatch", AppendProblem::kDispatch});
  }
  return arguments;
}

void plan_second_pass(const AppendProblem& problem, Planner& planner) {
  if (!problem.groups_of) return;
  if (problem.most_groups() > planner.device().limits.groups_x) {
    throw Unsupported("the second pass may need {} groups, and the device allows {}",
                      count_text(problem.most_groups()),
                      count_text(planner.device().limits.groups_x));
  }
  planner.dispatch({.label = "consume",
                    .source = "append/consume.comp",
                    .defines = {{"GROUP_SIZE", std::to_string(std::max(planner.lanes(), 32U))}},
                    .indirect = AppendProblem::kDispatch,
                    .arguments = {{"total", AppendProblem::kTotal},
                                  {"visits", AppendProblem::kVisits},
                                  {"most_groups", problem.most_groups() + 1}}});
}

Variant classic_append(std::string name, std::string_view help, const std::string& function,
                       bool uses_subgroups) {
  Parameters options{&kGroupSize, &kMaxGroupsX};
  if (uses_subgroups) options.insert(options.end() - 1, {&kSubgroups, &kSubgroupSize});
  const auto plan = [=](const Problem& any, Planner& planner) {
    const auto& problem = dynamic_cast<const AppendProblem&>(any);
    if (uses_subgroups) planner.prefer_subgroups();
    const uint32_t group_size = planner.group_size(256, 1, kWordBytes);
    planner.tile_edges(group_size);
    const auto arguments = plan_slots(problem, planner);
    planner.dispatch({.label = "clear", .source = "common/clear.comp", .arguments = arguments});
    planner.dispatch({.label = "append",
                      .source = "append/classic.comp",
                      .defines = {{"RESERVE", function}},
                      .groups = divide_up(problem.input.size, group_size),
                      .arguments = arguments});
    plan_second_pass(problem, planner);
  };
  return {.name = std::move(name),
          .help = help,
          .options = options,
          .objection = keeps_no_order,
          .plan = plan};
}

void plan_tiled_append(const AppendProblem& problem, Planner& planner) {
  planner.prefer_subgroups();
  const auto kernel = problem.ordered ? TunedKernel::kOrderedAppend : TunedKernel::kAppend;
  const TileShape tile =
      plan_tile(planner, tuned_shape(kernel, planner.device(), problem.input.size, kWordBytes), 1,
                2 * kWordBytes);
  const uint64_t tiles = divide_up(problem.input.size, tile.size());
  const bool wide_atomic =
      !problem.ordered &&
      planner.option(kWideAtomic, planner.device().features.contains(Feature::kInt64Atomics));
  if (wide_atomic) planner.require(Feature::kInt64Atomics);
  planner.define("ORDERED", static_cast<uint64_t>(problem.ordered));
  planner.define("WIDE_ATOMIC", static_cast<uint64_t>(wide_atomic));

  auto arguments = plan_slots(problem, planner);
  if (problem.ordered) {
    arguments = with_look_back(planner, tiles, arguments);
  } else {
    arguments.push_back({"cursor", planner.scratch("cursor", 2 * kWordBytes)});
  }
  planner.dispatch(
      {.label = "append", .source = "append/tiled.comp", .groups = tiles, .arguments = arguments});
  if (!problem.ordered && !wide_atomic) {
    planner.dispatch({.label = "finish", .source = "append/finish.comp", .arguments = arguments});
  }
  plan_second_pass(problem, planner);
}

}  // namespace

std::vector<Variant> append_variants() {
  return {
      classic_append("naive-atomic", "an atomic for each thread", "reserve_by_thread", false),
      classic_append("subgroup-atomic", "one lane adds for the active lanes", "reserve_by_subgroup",
                     true),
      classic_append("group-atomic", "a shared-memory counter, then one atomic for the group",
                     "reserve_by_shared_counter", false),
      classic_append("group-scan", "a prefix count or scan, then one atomic for the group",
                     "reserve_by_group_scan", true),
      {.name = "tiled",
       .help = "many inputs a thread, ordered or not",
       .tuned = true,
       .options = {&kGroupSize, &kItemsPerThread, &kWideAtomic, &kSubgroups, &kSubgroupSize,
                   &kShuffleScans, &kTickets, &kWithholdEvery, &kMaxGroupsX},
       .plan = planned_by(plan_tiled_append)},
  };
}

}  // namespace gpubench
