#include "ops/sort.hpp"

#include <algorithm>
#include <bit>

#include "ops/device_classes.hpp"
#include "ops/histogram.hpp"
#include "ops/merge_sort.hpp"
#include "ops/sort_passes.hpp"
#include "ops/tiles.hpp"

namespace gpubench {
namespace {

uint64_t item_bytes(const Description& op) { return op.fold.bytes() + op.payload_bytes(); }

void dispatch_digit_count(const Description& op, Planner& planner, const RadixShape& shape,
                          std::vector<Argument> arguments) {
  TileShape tile = tuned_shape(TunedKernel::kTally, planner.device(),
                               op.usual.count * op.fold.bytes() / kWordBytes, kWordBytes);
  tile.group_size = std::max(std::min(tile.group_size, planner.most_threads()), planner.lanes());
  const uint64_t bins = shape.places * shape.radix;
  plan_tally(op, planner, bins);
  arguments.insert(arguments.end(), {{"source", op.buffers.source},
                                     {"tallies", planner.state("tallies", (bins + 1) * kWordBytes)},
                                     {"scatter_tile", shape.tile.size()}});
  const GroupCount groups =
      streaming_groups(op, planner, tile, op.fold.bytes(), streams_for(planner, tile));
  planner.dispatch({.label = "count digits",
                    .source = "sort/count_digits.comp",
                    .defines = {{"GROUP_SIZE", std::to_string(tile.group_size)},
                                {"ITEMS_PER_THREAD", std::to_string(tile.items_per_thread)},
                                {"PLACES", std::to_string(shape.places)}},
                    .groups = groups,
                    .arguments = std::move(arguments)});
}

void plan_rounds(const Description& op, Planner& planner, TileShape tile, uint64_t radix) {
  const DeviceInfo& device = planner.device();
  const uint64_t other_bytes =
      (radix + 3 * tile.group_size / planner.lanes()) * kWordBytes + kLineBytes;
  const auto rows_within = [&](uint64_t bytes) {
    return (bytes - std::min(other_bytes, bytes)) / (tile.group_size * item_bytes(op));
  };
  // One group's memory traffic overlaps the other's work, if there are tiles enough for two.
  constexpr uint64_t kFewTiles = 128;
  const uint64_t groups = op.usual.count > tile.size() * kFewTiles ? 2 : 1;
  const uint64_t preferred_rows =
      std::max<uint64_t>(rows_within(device.limits.shared_bytes / groups), 1);
  const uint32_t rounds = planner.option(
      kRounds, static_cast<uint32_t>(divide_up(tile.items_per_thread, preferred_rows)));
  const uint64_t rows = divide_up(tile.items_per_thread, rounds);
  if (rows > rows_within(device.limits.shared_bytes))
    throw Unsupported("a round of the tile does not fit in the device's shared memory");
  planner.define("ROUND_ROWS", rows);
}

// A pass that finds nothing to do still costs a launch, which only wide keys can repay.
uint32_t plan_top_digits(const Description& op, Planner& planner, const RadixShape& shape) {
  constexpr uint32_t kTopBits = 32;
  const bool is_wide = op.end_bit - op.begin_bit > kTopBits + 8;
  const auto preferred =
      static_cast<uint32_t>(divide_up(kTopBits, std::bit_width(shape.radix - 1)));
  const uint32_t digits = planner.option(kTopDigits, is_wide ? preferred : 0);
  planner.define("TOP_DIGITS", digits);
  return digits;
}

void dispatch_tie_break(const Description& op, Planner& planner, std::vector<Argument> arguments) {
  constexpr uint64_t kRows = 4;
  // A thread walks through so long a tie, once for each of its keys, in the time of a few passes.
  const uint64_t longest = planner.option(
      kLongestTie, static_cast<uint32_t>(std::clamp<uint64_t>(op.usual.count >> 14, 64, 4096)));
  GroupCount groups{.per_input = 1, .per_group = kRows * planner.threads()};
  if (!planner.device().limits.loop_steps)
    groups.most = 2 * resident_groups(planner.device(), planner.threads());
  arguments.push_back({"longest_tie", longest});
  planner.dispatch({.label = "break ties",
                    .source = "sort/break_ties.comp",
                    .defines = {{"TIE_ROWS", std::to_string(kRows)}},
                    .groups = groups,
                    .arguments = std::move(arguments)});
}

void plan_radix_sort(const Description& op, Planner& planner) {
  auto arguments = plan_keys(op, planner);
  const DeviceInfo& device = planner.device();
  const TunedKernel kernel =
      op.payload == Payload::kNone ? TunedKernel::kKeySort : TunedKernel::kPairSort;
  const RadixShape shape =
      plan_radix_tile(op, planner,
                      tuned_shape(kernel, device, op.usual.count, std::bit_ceil(item_bytes(op)),
                                  {.extra_registers = op.count_on_device}));
  // Where atomics were served out of order, every key would be ranked twice.
  planner.define("BY_BALLOTS", macro_flag(planner.option(
                                   kBallots, !device.is_software() &&
                                                 family_of(device) != DeviceFamily::kNvidia)));
  planner.define("ODD_LANES_FIRST",
                 macro_flag(planner.given().find(kOddLanesFirst).value_or(false)));
  planner.define("SLOTS_AT_ONCE", device.is_software() ? 2 : 8);
  const uint64_t top_digits = plan_top_digits(op, planner, shape);

  const GroupCount tiles{.per_input = 1, .per_group = shape.tile.size()};
  const uint64_t slots = tiles.at(op.most) * shape.radix;
  arguments.insert(arguments.end(),
                   {{"slots", planner.scratch("slots", 2 * slots * kWordBytes)},
                    {"census", planner.scratch("census", kLineBytes + shape.places * shape.radix *
                                                                          kWordBytes)}});
  dispatch_digit_count(op, planner, shape, arguments);

  arguments = SortPasses(op, planner, shape.places).all_arguments(std::move(arguments));
  auto sweep = arguments;
  sweep.insert(sweep.end(), {{"tile_states", planner.state("tile states", kLineBytes)},
                             {"slot_count", slots},
                             withhold_mask(planner),
                             {"pass", uint64_t{0}}});
  for (uint64_t pass = 0; pass < top_digits + shape.places; ++pass) {
    sweep.back().value = pass;
    dispatch_tiles(op, planner,
                   {.label = pass < top_digits ? fmt::format("top digit {}", pass)
                                               : fmt::format("digit {}", pass - top_digits),
                    .source = "sort/one_sweep.comp",
                    .arguments = sweep},
                   tiles, TileOrder::kOwnLookBack);
    if (pass + 1 == top_digits) dispatch_tie_break(op, planner, arguments);
  }
}

}  // namespace

RadixShape plan_radix_tile(const Description& op, Planner& planner, TileShape preferred) {
  constexpr uint32_t kMostBits = 8;
  constexpr uint32_t kFewestBits = 4;
  constexpr uint64_t kMostRanks = 1 << 15;
  const uint64_t shared = planner.device().limits.shared_bytes;
  const uint64_t threads =
      std::max(planner.given()
                   .find(kGroupSize)
                   .value_or(std::min(preferred.group_size, planner.most_threads())),
               planner.lanes());
  const auto counter_bytes = [&](uint32_t bits) {
    return threads / planner.lanes() * (kWordBytes << bits);
  };
  // A thread looks after each digit. The counters take at most half the shared memory.
  auto bits = static_cast<uint32_t>(std::min<uint64_t>(kMostBits, std::bit_width(threads) - 1));
  while (bits > kFewestBits && counter_bytes(bits) > shared / 2) --bits;
  const uint32_t key_bits = op.end_bit - op.begin_bit;
  // Digits of equal width need no more passes, and have fewer counters.
  bits = planner.option(
      kDigitBits,
      std::max(static_cast<uint32_t>(divide_up(key_bits, divide_up(key_bits, bits))), kFewestBits));

  const uint64_t radix = uint64_t{1} << bits;
  const TileShape tile = plan_tile(planner, preferred, 0, (radix + 3) * kWordBytes, kWordBytes);
  if (radix > tile.group_size)
    throw Unsupported("digits of {} bits need groups of {} threads", bits, radix);
  if (tile.size() > kMostRanks) throw Unsupported("a tile has at most {} keys", kMostRanks);
  planner.define("DIGIT_BITS", bits);
  plan_rounds(op, planner, tile, radix);
  return {tile, radix, divide_up(key_bits, bits)};
}

void plan_sort(const Description& op, Planner& planner) {
  (planner.option(kMerges, suits_merging(op, planner.device())) ? plan_merge_sort
                                                                : plan_radix_sort)(op, planner);
}

}  // namespace gpubench
