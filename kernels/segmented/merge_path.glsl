// Cuts the path of search.glsl into tiles of TILE_STEPS. Each tile then has the same amount of work,
// however long or empty the segments are.
#include "segmented/search.glsl"

#if LONG_TILES && COUNT_ON_DEVICE
// Tiles shrink with a count far below the usual, so that there are still enough to fill the device.
uint fitted_steps = GROUP_SIZE * ITEMS_PER_THREAD *
                    max(divide_up(divide_up(path_steps(), args.wave_tiles), GROUP_SIZE * ITEMS_PER_THREAD), 1);
#define TILE_STEPS min(args.tile_steps, fitted_steps)
#elif LONG_TILES
#define TILE_STEPS args.tile_steps
#endif

uint tiles_needed() { return max(divide_up(path_steps(), TILE_STEPS), 1); }
uint steps_before(uint tile) { return min(tile * TILE_STEPS, path_steps()); }

// How many elements lie within so many steps, which may stop among those of a segment's end.
uint elements_within(uint steps, uint cut) {
  const uint elements = steps - cut * END_STEPS;
  return END_STEPS == 1 ? elements : min(elements, offset_of(min(cut + 1, segment_count)));
}
