#include "base/numeric.hpp"
#include "ops/append.hpp"
#include "ops/tuning.hpp"
#include "primitives/append/problem.hpp"
#include "primitives/inputs/parameters.hpp"
#include "support/text.hpp"

namespace gpubench {
namespace {

void plan_second_pass(const ProblemShape& shape, Planner& planner) {
  if (!shape.indirect_pass) return;
  const uint64_t most_groups =
      shape.ports.at(static_cast<size_t>(AppendProblem::kVisits)).bytes / kWordBytes - 1;
  if (most_groups > planner.device().limits.groups_x) {
    throw Unsupported("the second pass may need {} groups, and the device allows {}",
                      count_text(most_groups), count_text(planner.device().limits.groups_x));
  }
  PassSpec pass = *shape.indirect_pass;
  pass.defines["GROUP_SIZE"] = std::to_string(std::max(planner.lanes(), AppendProblem::kConsumers));
  planner.dispatch(std::move(pass));
}

Variant classic_append(std::string name, std::string_view help, const std::string& function,
                       bool uses_subgroups) {
  Parameters options{&kGroupSize, &kMaxGroupsX};
  if (uses_subgroups) options.insert(options.end() - 1, {&kSubgroups, &kSubgroupSize});
  const auto plan = [=](const ProblemShape& shape, Planner& planner) {
    if (uses_subgroups) planner.prefer_subgroups();
    const uint32_t group_size = planner.group_size(256, 1, kWordBytes);
    planner.tile_edges(group_size);
    const auto arguments = plan_slots(shape.operation, planner);
    planner.dispatch({.label = "clear", .source = "clear/counters.comp", .arguments = arguments});
    planner.dispatch({.label = "append",
                      .source = "append/classic.comp",
                      .defines = {{"RESERVE", function}},
                      .groups = GroupCount{.per_input = 1, .per_group = group_size},
                      .arguments = arguments});
    plan_second_pass(shape, planner);
  };
  return {.name = std::move(name),
          .help = help,
          .options = options,
          .skip_reason = keeps_no_order,
          .plan = plan};
}

}  // namespace

std::vector<Variant> append_variants() {
  Variant tiled =
      tuned_variant(Operation::kAppend, "tiled", "many inputs a thread, ordered or not");
  tiled.plan = [append = tiled.plan](const ProblemShape& shape, Planner& planner) {
    append(shape, planner);
    plan_second_pass(shape, planner);
  };
  return {
      classic_append("naive-atomic", "an atomic for each thread", "reserve_by_thread", false),
      classic_append("subgroup-atomic", "one lane adds for the active lanes", "reserve_by_subgroup",
                     true),
      classic_append("group-atomic", "a shared-memory counter, then one atomic for the group",
                     "reserve_by_shared_counter", false),
      classic_append("group-scan", "a prefix count or scan, then one atomic for the group",
                     "reserve_by_group_scan", true),
      tiled,
  };
}

}  // namespace gpubench
