#include <bit>

#include "ops/operation.hpp"
#include "ops/sort.hpp"
#include "ops/sort_passes.hpp"
#include "plan/options.hpp"
#include "primitives/sort/problem.hpp"

namespace gpubench {
namespace {

void plan_bitonic(const ProblemShape& shape, Planner& planner) {
  const Description& op = shape.operation;
  const uint64_t size = op.most.count;
  auto arguments = SortPasses(op, planner, 1).arguments(0, plan_keys(op, planner));
  const uint64_t threads = planner.group_size(planner.device().is_software() ? 128 : 1024,
                                              2 * (op.fold.bytes() + kWordBytes));
  const uint64_t tile = 2 * threads;
  planner.tile_edges(tile);
  arguments.push_back({"keys", planner.scratch("keys", size * op.fold.bytes())});
  arguments.push_back({"indices", planner.scratch("indices", size * kWordBytes)});
  const auto step = [&](uint64_t merged, uint64_t distance) {
    PassSpec pass{.label = distance < tile ? "steps within tiles" : "step",
                  .source = "sort/bitonic.comp",
                  .defines = {{"IN_TILES", macro_flag(distance < tile)}},
                  .groups = round_up(size, 2 * distance) / tile,
                  .arguments = arguments};
    pass.arguments.insert(pass.arguments.end(), {{"merged", merged}, {"distance", distance}});
    planner.dispatch(std::move(pass));
  };
  for (uint64_t merged = tile; merged <= std::max(std::bit_ceil(size), tile); merged *= 2) {
    for (uint64_t distance = merged / 2; distance >= threads; distance /= 2) step(merged, distance);
  }
}

void plan_three_steps(const ProblemShape& shape, Planner& planner) {
  const Description& op = shape.operation;
  planner.prefer_subgroups();
  const auto common = plan_keys(op, planner);
  const RadixShape radix = plan_radix_tile(
      op, planner, planner.device().is_software() ? TileShape{64, 8} : TileShape{256, 16});
  planner.define("BY_BALLOTS", 1);
  planner.define("ODD_LANES_FIRST", 0);
  const uint64_t tiles = std::max<uint64_t>(divide_up(op.most.count, radix.tile.size()), 1);
  Description scan{{.operation = Operation::kScan, .exclusive = true, .in_place = true}};
  scan.allow({tiles * radix.radix});
  scan.buffers.source = scan.buffers.target =
      planner.scratch("table", scan.most.count * kWordBytes);
  const SortPasses arrays(op, planner, radix.places);
  for (uint64_t place = 0; place < radix.places; ++place) {
    PassSpec pass{.label = "count",
                  .source = "sort/three_step.comp",
                  .defines = {{"COUNTS", "1"}},
                  .groups = tiles,
                  .arguments = arrays.arguments(place, common)};
    pass.arguments.insert(pass.arguments.end(), {{"table", scan.buffers.source}, {"place", place}});
    planner.dispatch(pass);
    planner.include("scan", [&](Planner& inner) { plan_operation(scan, inner); });
    pass.label = "scatter";
    pass.defines.clear();
    planner.dispatch(pass);
  }
}

}  // namespace

std::vector<Variant> sort_variants() {
  return {
      {.name = "bitonic",
       .help =
           "a sorting network over keys and their indices, with its short steps in shared memory",
       .options = {&kGroupSize, &kMaxGroupsX},
       .plan = plan_bitonic},
      {.name = "count-scan-scatter",
       .help = "a radix sort with three passes for each digit",
       .options = {&kGroupSize, &kItemsPerThread, &kDigitBits, &kSubgroups, &kSubgroupSize,
                   &kMaxGroupsX},
       .plan = plan_three_steps},
      tuned_variant(
          Operation::kSort, "adaptive",
          "a radix sort with one pass for each digit that differs, or a merge sort for few keys"),
  };
}

}  // namespace gpubench
