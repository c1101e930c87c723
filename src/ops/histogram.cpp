#include "ops/histogram.hpp"

#include <algorithm>
#include <bit>

#include "ops/reduce.hpp"

namespace gpubench {
namespace {

// Each further window reads the whole input again, which in the end costs more than atomics on it.
constexpr uint64_t kMostWindows = 12;

uint64_t shared_words(const Planner& planner) {
  constexpr uint64_t kOtherWords = 64;
  return planner.device().limits.shared_bytes / kWordBytes - kOtherWords;
}

void plan_cache(const Description& op, Planner& planner, TileShape tile,
                std::vector<Argument> arguments) {
  planner.define("SLOT_BITS", std::bit_width(shared_words(planner) / 2) - 1);
  planner.dispatch({.label = "count",
                    .source = "histogram/cached.comp",
                    .groups = streaming_groups(op, planner, tile, kWordBytes, 1),
                    .arguments = std::move(arguments)});
}

}  // namespace

void plan_tally(const Description& op, Planner& planner, uint64_t bins) {
  if (bins > shared_words(planner))
    throw Unsupported("its bins do not fit in the device's shared memory");
  // Copies spare the lanes their conflicts, but each must be cleared and summed.
  const uint64_t most_copies = op.usual.count >= 4 * kMiB ? 32 : 4;
  planner.define("TALLY_BINS", bins);
  planner.define("COPIES", std::min(std::bit_floor(shared_words(planner) / bins), most_copies));
}

GroupCount streaming_groups(const Description& op, Planner& planner, TileShape tile,
                            uint64_t key_bytes, uint64_t windows) {
  planner.define("KEY_WORDS", key_bytes / kWordBytes);
  // Each group ends by adding all its bins to the buffer, so there are no more than run at once.
  const uint64_t resident = resident_groups(planner.device(), tile.group_size) / 2;
  return striding_groups(op, planner, tile.size() * kWordBytes / key_bytes, 2,
                         static_cast<uint32_t>(std::max<uint64_t>(resident / windows, 1)));
}

std::vector<Argument> plan_empty_histogram(const Description& op, Planner& planner) {
  auto arguments = plan_operands(op, planner);
  arguments.push_back({"bins", uint64_t{op.bins}});
  planner.zero(std::array{std::pair(op.buffers.target, op.bins * kWordBytes)});
  return arguments;
}

void plan_histogram(const Description& op, Planner& planner) {
  auto arguments = plan_empty_histogram(op, planner);
  const TileShape tile = plan_tile(
      planner, tuned_shape(TunedKernel::kTally, planner.device(), op.usual.count, kWordBytes), 0,
      0);
  const uint64_t windows =
      divide_up(op.bins, planner.given().find(kWindowBins).value_or(shared_words(planner)));
  // A window pays only if its group has more inputs to count than bins to clear.
  const bool is_sparse = windows > 1 && op.usual.count < 4 * uint64_t{op.bins};
  if (planner.option(kCaches, windows > kMostWindows || is_sparse)) {
    plan_cache(op, planner, tile, std::move(arguments));
    return;
  }
  if (windows > 64 * kMostWindows) throw Unsupported("{} windows of bins are too many", windows);
  plan_tally(op, planner, divide_up(op.bins, windows));
  planner.define("WINDOWS", windows);
  GroupCount groups = streaming_groups(op, planner, tile, kWordBytes, windows);
  // Every stream has a group for each window.
  groups = {.fixed = windows * groups.per_group,
            .per_input = windows,
            .per_group = groups.per_group,
            .most = windows * groups.most};
  planner.dispatch({.label = "count",
                    .source = "histogram/windows.comp",
                    .groups = groups,
                    .arguments = std::move(arguments)});
}

}  // namespace gpubench
