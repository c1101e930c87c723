#include "ops/reduce.hpp"

#include <algorithm>

#include "base/numeric.hpp"
#include "ops/tiles.hpp"

namespace gpubench {

GroupCount striding_groups(const Description& op, Planner& planner, uint64_t tile,
                           uint64_t loops_per_tile, uint32_t preferred) {
  const GroupCount groups{
      .per_input = 1, .per_group = tile, .most = planner.option(kMaxGroups, preferred)};
  const uint64_t most = groups.at(op.most);
  planner.require_loop((divide_up(op.most.count, most * tile) + 2) * loops_per_tile + most / 16);
  planner.edge(groups.most * tile);
  return groups;
}

void plan_single_pass_reduce(const Description& op, Planner& planner) {
  plan_fold(planner, op.fold);
  const uint64_t bytes = op.fold.bytes();
  const TileShape tile =
      plan_tile(planner, tuned_shape(TunedKernel::kReduce, planner.device(), op.usual.count, bytes),
                0, bytes);
  // The last group reads four partials a thread at once; wider ones leave registers for only one.
  constexpr uint64_t kMostPartials = 4;
  const uint64_t batch = bytes == kWordBytes ? kMostPartials : 1;
  // Groups that last longer leave the device idle at the end, which costs more than further reads.
  constexpr uint64_t kTilesPerGroup = 8;
  // On a smaller input, the further reads cost more.
  const uint64_t fewest = op.usual.count * bytes < 128 * kMiB ? 1 : batch;
  const auto partials = static_cast<uint32_t>(std::clamp(
      op.usual.count / (kTilesPerGroup * tile.size() * tile.group_size), fewest, kMostPartials));
  const GroupCount groups = striding_groups(
      op, planner, tile.size(), 2 * uint64_t{tile.items_per_thread}, partials * tile.group_size);
  planner.define("GATHER_BATCH", groups.at(op.usual) > tile.group_size ? batch : 1);
  // A stand-in for a late group repeats all its work.
  const uint64_t most = groups.at(op.most);
  const uint64_t steps = (divide_up(op.most.count, most * tile.size()) + 2) * tile.items_per_thread;
  planner.require_loop(steps * (planner.given().has(kWithholdEvery) ? most / 2 + 1 : 1));
  auto arguments = plan_operands(op, planner);
  arguments.push_back({"partials", planner.state("partials", most * 2 * bytes)});
  arguments.push_back(withhold_mask(planner));
  dispatch_tiles(op, planner,
                 {.label = "reduce", .source = "reduce/single_pass.comp", .arguments = arguments},
                 groups, TileOrder::kLastGathers);
}

}  // namespace gpubench
