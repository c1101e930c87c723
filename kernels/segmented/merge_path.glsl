// Elements and segment ends, merged in order, form a path that is cut into tiles of TILE_STEPS. An
// element is one step and an end is END_STEPS. Each tile then has the same amount of work, however
// long or empty the segments are.
#include "dispatch/sizes.glsl"

uint offset_of(uint segment) { return InWords(args.offsets).at[segment]; }

uint path_steps() { return input_size + segment_count * END_STEPS; }
uint tiles_needed() { return max(divide_up(path_steps(), TILE_STEPS), 1); }
uint steps_before(uint tile) { return min(tile * TILE_STEPS, path_steps()); }

// How many segments end before the tile. A subgroup searches, its first lanes probing a point each.
// All searches start from the same points, which therefore stay in the cache.
uint search_cut(uint tile, uint most_probes) {
  const uint probes = min(GB_LANES, most_probes);
  const uint steps = steps_before(tile);
  uint low = 0;
  uint high = segment_count;
  while (low < high) {
    const uint stride = (high - low) / (probes + 1) + 1;
    const uint probe = low + (gb_lane() + 1) * stride - 1;
    bool has_ended = false;
    if (gb_lane() < probes && probe < high) has_ended = offset_of(probe + 1) + (probe + 1) * END_STEPS <= steps;
    const uint ended = gb_ballot_count(gb_ballot(has_ended));
    low += ended * stride;
    if (ended < probes) high = min(high, low + stride - 1);
  }
  return low;
}

// How many elements lie before the tile. It may start among the steps of a segment's end.
uint elements_before(uint tile, uint cut) {
  const uint elements = steps_before(tile) - cut * END_STEPS;
  return END_STEPS == 1 ? elements : min(elements, offset_of(min(cut + 1, segment_count)));
}
