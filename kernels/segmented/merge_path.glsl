// Elements and segment ends, merged in order, form a path that is cut into tiles of TILE_STEPS.
// Each tile then has the same amount of work, however long or empty the segments are.

uint offset_of(uint segment) { return InWords(args.offsets).at[segment]; }

uint steps_before(uint tile) { return min(tile * TILE_STEPS, args.size + args.segments); }

// How many segments end before the tile. A whole subgroup searches, each lane probing one point.
uint search_cut(uint tile) {
  const uint steps = steps_before(tile);
  uint low = steps - min(steps, args.size);
  uint high = min(steps, args.segments);
  while (low < high) {
    const uint stride = (high - low) / (GB_LANES + 1) + 1;
    const uint probe = low + (gb_lane() + 1) * stride - 1;
    bool has_ended = false;
    if (probe < high) has_ended = offset_of(probe + 1) + probe < steps;
    const uint ended = gb_ballot_count(gb_ballot(has_ended));
    low += ended * stride;
    if (ended < GB_LANES) high = min(high, low + stride - 1);
  }
  return low;
}
