#include "primitives/common/look_back.hpp"

#include "primitives/common/tuning.hpp"

namespace gpubench {

std::vector<Argument> with_look_back(Planner& planner, uint64_t tiles,
                                     std::vector<Argument> arguments) {
  constexpr uint64_t kSlotBytes = 128;
  // Without tickets a group may have to fold every earlier tile itself, each after a full wait.
  constexpr uint64_t kStepsPerLateTile = 512;
  constexpr uint64_t kReaders = 8;
  const bool tickets = planner.option(kTickets, !starts_groups_in_order(planner.device()));
  if (!tickets) planner.require_loop(tiles * kStepsPerLateTile);
  planner.define("TICKETS", static_cast<uint64_t>(tickets));
  // So few tiles all finish at once, and then one step that reads every slot is quickest.
  const uint64_t lanes = planner.lanes();
  if (lanes > 1 && tiles > lanes && tiles <= kReaders * lanes) {
    planner.define("GB_LOOK_BACK_READERS", kReaders);
  }

  arguments.insert(
      arguments.end(),
      {{"tile_states", planner.scratch("tile states", (tiles + 2) * kSlotBytes)},
       {"withhold_mask", uint64_t{planner.given().find(kWithholdEvery).value_or(1) - 1}},
       {"run", RunNumber{}}});
  return arguments;
}

}  // namespace gpubench
