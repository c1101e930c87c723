#include "ops/parts.hpp"

#include "base/numeric.hpp"
#include "ops/tiles.hpp"

namespace gpubench {
namespace {

// More would take shared memory that limits the groups that run at once.
constexpr uint64_t kWindowPerLane = 8;

}  // namespace

bool plan_by_subgroups(Planner& planner, bool suits_input) {
  // A group of the user's size must have room for its windows, and for a few words more.
  const uint64_t threads = planner.given().find(kGroupSize).value_or(0);
  const bool fits =
      threads * (kWindowPerLane + 4) * kWordBytes <= planner.device().limits.shared_bytes;
  return planner.option(kBySubgroups,
                        suits_input && fits && planner.lanes() > 1 && lanes_meet_again(planner));
}

TileShape plan_parts(Planner& planner, TileShape preferred) {
  planner.define("WINDOW_PER_LANE", kWindowPerLane);
  planner.edge(kWindowPerLane * planner.lanes());
  return plan_tile(planner, preferred, 0, 2 * kWordBytes, kWindowPerLane * kWordBytes);
}

}  // namespace gpubench
