// Finds where each tile of the merge path starts, a subgroup for each cut, so that the main pass
// can begin its loads at once. Subgroups share nothing, so there are no barriers.
#version 460
#include "dispatch/kernel.glsl"
#include "segmented/merge_path.glsl"

void main() {
  const uint tile = global_thread() / GB_LANES;
  if (is_spare_group() || tile > tiles_needed()) return;
  // More probes take fewer steps, but each is a read of its own from memory.
  const uint cut = search_cut(steps_before(tile), args.probes);
  if (gb_lane() == 0) Words(args.cuts).at[tile] = cut;
}
