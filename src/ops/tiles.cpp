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

void plan_look_back(const Description& op, Planner& planner, PassSpec& pass,
                    const GroupCount& tiles) {
  const uint64_t most_tiles = tiles.at(op.most);
  const bool tickets = planner.option(kTickets, !starts_groups_in_order(planner.device()));
  // Without tickets a group may have to fold every earlier tile itself.
  planner.require_loop(tickets ? most_tiles / kClearingPeriod : most_tiles * kStepsPerLateTile);
  pass.defines["TICKETS"] = macro_flag(tickets);
  // So few tiles all finish at once, and then one step that reads every slot is quickest.
  const uint64_t lanes = planner.lanes();
  const uint64_t usual_tiles = tiles.at(op.usual);
  if (lanes > 1 && usual_tiles > lanes && usual_tiles <= kReaders * lanes + 1)
    pass.defines.try_emplace("GB_LOOK_BACK_READERS", std::to_string(kReaders));
  pass.arguments.push_back({"slot_count", most_tiles});
  pass.arguments.push_back(
      {"withhold_mask", uint64_t{planner.given().find(kWithholdEvery).value_or(1) - 1}});
}

// A group for every tile that there could be would leave most with nothing to do. Software drivers
// get that all the same, since they compile the loop slowly and may cut it short.
std::optional<uint32_t> looping_groups(const Description& op, Planner& planner,
                                       const GroupCount& tiles) {
  const DeviceInfo& device = planner.device();
  if (!op.count_on_device || (device.is_software() && !planner.given().has(kLoopingGroups)))
    return std::nullopt;
  planner.require_loop(2 * tiles.at(op.most) * kStepsPerLateTile);
  const uint64_t enough = std::max(tiles.at(op.usual), resident_groups(device, planner.threads()));
  return planner.option(kLoopingGroups, static_cast<uint32_t>(enough));
}

}  // namespace

Parameters with_tile_options(const Parameters& own) {
  Parameters options{&kGroupSize, &kItemsPerThread};
  options.insert(options.end(), own.begin(), own.end());
  options.insert(options.end(), {&kSubgroups, &kSubgroupSize, &kShuffleScans, &kTickets,
                                 &kWithholdEvery, &kMaxGroupsX});
  return options;
}

void dispatch_tiles(const Description& op, Planner& planner, PassSpec pass, GroupCount tiles,
                    TileOrder order) {
  const uint64_t most_tiles = tiles.at(op.most);
  if (most_tiles > kMostTiles) {
    throw Unsupported("{} tiles are over the limit of {}", count_text(most_tiles),
                      count_text(kMostTiles));
  }
  const bool looks_back = order != TileOrder::kAny;
  if (looks_back) plan_look_back(op, planner, pass, tiles);
  const auto groups =
      order == TileOrder::kGathers ? std::nullopt : looping_groups(op, planner, tiles);
  if (groups) tiles.most = *groups;
  pass.defines.insert({{"LOOKS_BACK", macro_flag(looks_back)},
                       {"LOOPS", macro_flag(groups.has_value())},
                       {"TICKETS", "0"}});
  if (looks_back || groups) {
    const uint64_t lines = 1 + (looks_back ? most_tiles : 0);
    pass.arguments.push_back({"tile_states", planner.state("tile states", lines * kLineBytes)});
  }
  pass.groups = tiles;
  planner.dispatch(std::move(pass));
}

}  // namespace gpubench
