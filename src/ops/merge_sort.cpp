#include "ops/merge_sort.hpp"

#include <algorithm>
#include <array>
#include <bit>

#include "base/numeric.hpp"
#include "ops/sort_passes.hpp"
#include "ops/tuning.hpp"

namespace gpubench {
namespace {

// The fewest ways that need no more passes than the most would. More ways mean more searches, which
// are cheaper than a further pass only while much of the device is idle.
uint32_t preferred_ways(uint64_t tiles) {
  uint64_t most_levels = 2;
  if (tiles <= 64) most_levels = tiles <= 16 ? 4 : 3;
  const uint64_t levels = std::max<uint64_t>(std::bit_width(tiles - 1), 1);
  return 1U << divide_up(levels, divide_up(levels, most_levels));
}

}  // namespace

// A radix sort has a pass for each digit, and each costs several microseconds however few the keys.
bool suits_merging(const Description& op, const DeviceInfo& device) {
  constexpr uint64_t kMostOnSoftware = 1 << 12;  // where a merge's searches cost far more
  if (device.is_software()) return op.usual.count <= kMostOnSoftware;
  const uint64_t places = divide_up(op.end_bit - op.begin_bit, 8);
  constexpr std::array<uint64_t, 5> kMostMerged{1 << 13, 1 << 15, 1 << 16, 1 << 16, 1 << 18};
  return op.usual.count <= kMostMerged.at(std::min<uint64_t>(places, kMostMerged.size()) - 1);
}

void plan_merge_sort(const Description& op, Planner& planner) {
  constexpr uint64_t kMergeThreads = 128;
  const auto common = plan_keys(op, planner);
  const uint64_t tile =
      planner.group_size(planner.device().is_software() ? 64 : 1024, 2 * op.fold.bytes() + 1);
  planner.tile_edges(tile);
  const uint64_t ways =
      planner.option(kWays, preferred_ways(std::max<uint64_t>(divide_up(op.usual.count, tile), 1)));
  planner.edge(tile * ways);
  uint64_t passes = 1;
  for (uint64_t run = tile; run < op.most.count; run *= ways) ++passes;
  const SortPasses arrays(op, planner, passes);
  planner.dispatch({.label = "sort tiles",
                    .source = "sort/merge_tiles.comp",
                    .groups = GroupCount{.per_input = 1, .per_group = tile},
                    .arguments = arrays.arguments(0, common)});

  // Small groups spread few keys over many multiprocessors.
  const uint64_t threads = std::min(tile, kMergeThreads);
  uint64_t run = tile;
  for (uint64_t pass = 1; pass < passes; ++pass, run *= ways) {
    auto arguments = arrays.arguments(pass, common);
    arguments.push_back({"run", run});
    planner.dispatch(
        {.label = "merge",
         .source = "sort/merge_runs.comp",
         .defines = {{"GROUP_SIZE", std::to_string(threads)}, {"WAYS", std::to_string(ways)}},
         .groups = GroupCount{.per_input = 1, .per_group = threads},
         .arguments = std::move(arguments)});
  }
}

}  // namespace gpubench
