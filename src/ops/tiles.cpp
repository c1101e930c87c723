#include "ops/tiles.hpp"

#include <algorithm>

#include "base/amounts.hpp"
#include "base/numeric.hpp"

namespace gpubench {
namespace {

// A ticket has 24 bits for the tile, and each run clears one in so many unused slots.
constexpr uint64_t kMostTiles = uint64_t{1} << 24;
constexpr uint64_t kClearingPeriod = 128;
// Loop steps, where a group waits its full time for a tile and then folds it.
constexpr uint64_t kStepsPerLateTile = 512;

bool plan_tickets(Planner& planner, uint64_t most_tiles) {
  const bool tickets = planner.option(kTickets, !starts_groups_in_order(planner.device()));
  // Without tickets a group may have to fold every earlier tile itself.
  planner.require_loop(tickets ? most_tiles / kClearingPeriod : most_tiles * kStepsPerLateTile);
  return tickets;
}

// So few tiles all finish at once, and then one step that reads every slot is quickest.
bool suits_many_readers(uint64_t tiles, uint64_t lanes) {
  return lanes > 1 && tiles > lanes && tiles <= kReaders * lanes + 1;
}

void plan_look_back(Planner& planner, PassSpec& pass, uint64_t most_tiles) {
  plan_wide_atomic(planner);
  pass.arguments.push_back({"slot_count", most_tiles});
  pass.arguments.push_back(withhold_mask(planner));
}

// A group for every tile that there could be would leave most with nothing to do. Software drivers
// get that all the same, since they compile the loop slowly and may cut it short.
std::optional<uint32_t> looping_groups(const Description& op, Planner& planner,
                                       const GroupCount& tiles) {
  const DeviceInfo& device = planner.device();
  if (!op.count_on_device || (device.is_software() && !planner.given().has(kLoopingGroups)))
    return std::nullopt;
  const uint64_t enough = std::max(tiles.at(op.usual), resident_groups(device, planner.threads()));
  return planner.option(kLoopingGroups, static_cast<uint32_t>(enough));
}

}  // namespace

Parameters with_tile_options(const Parameters& own) {
  Parameters options{&kGroupSize, &kItemsPerThread};
  options.insert(options.end(), own.begin(), own.end());
  options.insert(options.end(), {&kSubgroups, &kSubgroupSize, &kShuffleScans, &kTickets,
                                 &kWideAtomic, &kWithholdEvery, &kMaxGroupsX});
  return options;
}

bool lanes_meet_again(const Planner& planner) {
  return planner.lanes() == 1 || planner.device().features.contains(Feature::kReconvergence);
}

Argument withhold_mask(const Planner& planner) {
  return {"withhold_mask", uint64_t{planner.given().find(kWithholdEvery).value_or(1) - 1}};
}

bool plan_wide_atomic(Planner& planner) {
  const bool wide =
      planner.option(kWideAtomic, planner.device().features.contains(Feature::kInt64Atomics));
  if (wide) planner.require(Feature::kInt64Atomics);
  planner.define("WIDE_ATOMIC", macro_flag(wide));
  return wide;
}

GroupCount within_looping_groups(const Description& op, Planner& planner, GroupCount groups,
                                 uint64_t steps_per_turn) {
  const uint64_t turns = groups.at(op.most);
  groups.most = looping_groups(op, planner, groups).value_or(groups.most);
  planner.require_loop(divide_up(turns, groups.most) * steps_per_turn);
  return groups;
}

void dispatch_tiles(const Description& op, Planner& planner, PassSpec pass, GroupCount tiles,
                    TileOrder order) {
  const uint64_t most_tiles = tiles.at(op.most);
  if (most_tiles > kMostTiles) {
    throw Unsupported("{} tiles are over the limit of {}", count_text(most_tiles),
                      count_text(kMostTiles));
  }
  const bool tickets = order != TileOrder::kAny && plan_tickets(planner, most_tiles);
  const bool looks_back = order == TileOrder::kLookBack || order == TileOrder::kGathers;
  const bool may_loop = order != TileOrder::kGathers && order != TileOrder::kLastGathers;
  if (looks_back) plan_look_back(planner, pass, most_tiles);
  if (order == TileOrder::kLookBack && suits_many_readers(tiles.at(op.usual), planner.lanes()))
    pass.defines.try_emplace("GB_LOOK_BACK_READERS", std::to_string(kReaders));
  const auto groups = may_loop ? looping_groups(op, planner, tiles) : std::nullopt;
  if (groups) {
    planner.require_loop(2 * most_tiles * kStepsPerLateTile);
    tiles.most = *groups;
  }
  pass.defines.insert({{"LOOKS_BACK", macro_flag(looks_back)},
                       {"LOOPS", macro_flag(groups.has_value())},
                       {"TICKETS", macro_flag(tickets)}});
  const bool has_states = std::ranges::count(pass.arguments, "tile_states", &Argument::name) > 0;
  if ((looks_back || groups || tickets) && !has_states) {
    const uint64_t lines = 1 + (looks_back ? most_tiles : 0);
    pass.arguments.push_back({"tile_states", planner.state("tile states", lines * kLineBytes)});
  }
  pass.groups = tiles;
  planner.dispatch(std::move(pass));
}

}  // namespace gpubench
