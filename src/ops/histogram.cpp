#include "ops/histogram.hpp"

#include <algorithm>
#include <bit>

#include "ops/reduce.hpp"

namespace gpubench {
namespace {

// Each further window reads the whole input again, which in the end costs more than atomics on it.
constexpr uint64_t kMostWindows = 16;

uint64_t shared_words(const Planner& planner) {
  constexpr uint64_t kOtherWords = 64;
  return planner.device().limits.shared_bytes / kWordBytes - kOtherWords;
}

// So few inputs that one group for each window reads them sooner than a pass could zero the bins.
bool suits_one_stream(const Description& op, const DeviceInfo& device, uint64_t windows) {
  constexpr uint64_t kFewInputs = 1 << 15;
  constexpr uint64_t kFewWindows = 64;
  const uint64_t few = device.is_software() ? kFewInputs / 32 : kFewInputs;
  return op.usual.count <= few && op.most.count < 4 * few && windows <= kFewWindows;
}

std::vector<Argument> plan_bins(const Description& op, Planner& planner) {
  auto arguments = plan_operands(op, planner);
  arguments.push_back({"bins", uint64_t{op.bins}});
  return arguments;
}

TileShape plan_tally_tile(const Description& op, Planner& planner, TunedKernel kernel) {
  return plan_tile(planner, tuned_shape(kernel, planner.device(), op.usual.count, kWordBytes), 0,
                   0);
}

// Atomics are over twice as quick while their bins stay in the device's cache. Each part of the
// bins reads the input again.
uint32_t preferred_parts(const Description& op) {
  constexpr uint64_t kCachedBins = 30 * kMiB / kWordBytes;
  return op.usual.count < op.bins ? 1 : static_cast<uint32_t>(divide_up(op.bins, kCachedBins));
}

void plan_cache(const Description& op, Planner& planner) {
  const TileShape tile = plan_tally_tile(op, planner, TunedKernel::kCachedTally);
  auto arguments = plan_empty_histogram(op, planner);
  // A group with few inputs would cache most of them, and so put off all its atomics until its end.
  const uint64_t slots =
      std::min<uint64_t>(op.usual.count < 4 * kMiB ? 256 : 4096, shared_words(planner) / 2);
  planner.define("SLOT_BITS", std::bit_width(slots) - 1);
  const GroupCount groups =
      streaming_groups(op, planner, tile, kWordBytes, streams_for(planner, tile));
  const uint64_t parts = planner.option(kParts, preferred_parts(op));
  for (uint64_t part = 0; part < parts; ++part) {
    PassSpec pass{.label = "count",
                  .source = "histogram/cached.comp",
                  .groups = groups,
                  .arguments = arguments};
    pass.arguments.insert(pass.arguments.end(), {{"first_bin", op.bins * part / parts},
                                                 {"end_bin", op.bins * (part + 1) / parts}});
    planner.dispatch(std::move(pass));
  }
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

// Each group ends by adding all its bins to the buffer, so there are no more than run at once.
uint32_t streams_for(const Planner& planner, TileShape tile, uint64_t windows) {
  const uint64_t resident = resident_groups(planner.device(), tile.group_size) / 2;
  return static_cast<uint32_t>(std::max<uint64_t>(resident / windows, 1));
}

GroupCount streaming_groups(const Description& op, Planner& planner, TileShape tile,
                            uint64_t key_bytes, uint32_t streams) {
  planner.define("KEY_WORDS", key_bytes / kWordBytes);
  return striding_groups(op, planner, tile.size() * kWordBytes / key_bytes, 2, streams);
}

std::vector<Argument> plan_empty_histogram(const Description& op, Planner& planner) {
  planner.zero(std::array{std::pair(op.buffers.target, op.bins * kWordBytes)});
  return plan_bins(op, planner);
}

void plan_histogram(const Description& op, Planner& planner) {
  const uint64_t windows =
      divide_up(op.bins, planner.given().find(kWindowBins).value_or(shared_words(planner)));
  const bool is_small = suits_one_stream(op, planner.device(), windows);
  // A window pays only if its group has more inputs to count than bins to clear.
  const bool is_sparse = windows > 1 && op.usual.count < 2 * uint64_t{op.bins};
  if (planner.option(kCaches, !is_small && (windows > kMostWindows || is_sparse))) {
    plan_cache(op, planner);
    return;
  }
  if (windows > 64 * kMostWindows) throw Unsupported("{} windows of bins are too many", windows);
  const TileShape tile =
      plan_tally_tile(op, planner, is_small ? TunedKernel::kLoneTally : TunedKernel::kTally);
  plan_tally(op, planner, divide_up(op.bins, windows));
  planner.define("WINDOWS", windows);
  GroupCount groups = streaming_groups(op, planner, tile, kWordBytes,
                                       is_small ? 1 : streams_for(planner, tile, windows));
  const bool is_one_stream = is_small && groups.most == 1;
  planner.define("ONE_STREAM", macro_flag(is_one_stream));
  // The sample takes about as long as reading two million inputs again.
  const bool follows = windows > 1 && !is_one_stream &&
                       planner.option(kFollows, (windows - 1) * op.usual.count >= 16 * kMiB);
  planner.define("FOLLOWS", macro_flag(follows));
  auto arguments = (is_one_stream ? plan_bins : plan_empty_histogram)(op, planner);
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
