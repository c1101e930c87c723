// First pass of the balanced expansion. A group scans a tile of counts and finds the tile's place
// in the output: by look-back if ORDERED, else with one atomic. It cuts the pairs into equal jobs
// for the second pass, or, unless ALL_POST_JOBS, writes them itself if they fit in one window.
// The barrier that hands out the place also completes the window's index.
#version 460
#include "common/kernel.glsl"
#include "expand/window.glsl"

#if ORDERED
#include "common/tile_order.glsl"
#define GB_NAME pairs
#define GB_TYPE uint
#define GB_OP GB_ADD
#include <gpubench/scan.glsl>

uint pairs_tile_total(uint tile, out bool restarts) {
  restarts = false;
  uint total = 0;
  [[dont_unroll]] for (uint i = 0; i < OWN_ITEMS; ++i) {
    const uint place = i * GROUP_SIZE + gb_thread();
    if (place < TILE_ITEMS) total += count_of(tile * TILE_ITEMS + place);
  }
  return pairs_group_reduce(total);
}
#endif

shared uint s_first_slot;
shared uint s_first_job;

// The output is cut at multiples of JOB_PAIRS. A tile posts a job for its pairs before the first cut,
// which may be none, and one from each cut on.
void post_jobs(uint tile, uint first_slot, uint end_slot) {
  const uint first_cut = divide_up(first_slot, JOB_PAIRS);
  const uint cuts = divide_up(end_slot, JOB_PAIRS) - first_cut;
#if ALL_POST_JOBS
  // Every tile and every cut has a job, so their numbers can place it.
  const uvec2 places = uvec2(tile, args.group_count + first_cut);
#else
  if (gb_thread() == 0) s_first_job = atomicAdd(COUNTER(args.run, POSTED_JOBS), cuts + 1);
  barrier();
  const uvec2 places = s_first_job + uvec2(0, 1);
#endif
  if (gb_thread() == 0) {
    const uint end = min(first_cut * JOB_PAIRS, end_slot);
    OutQuads(args.jobs).at[places.x] = uvec4(tile, first_slot, end - first_slot, 0);
  }
  for (uint cut = gb_thread(); cut < cuts; cut += GROUP_SIZE) {
    const uint begin = (first_cut + cut) * JOB_PAIRS;
    const uint length = min(end_slot - begin, JOB_PAIRS);
    OutQuads(args.jobs).at[places.y + cut] = uvec4(tile, begin, length, begin - first_slot);
  }
}

void main() {
  if (is_spare_group()) return;
#if ORDERED
  const GbTile order = GbTile(claim_tile(), args.run, false);
  const uint index = order.index;
  pairs_prefetch_slot(index);
#else
  const uint index = group_index();
#endif
  // Brings both counters into the cache while the counts load.
  if (global_thread() < 2) atomicOr(COUNTER(args.run, gb_thread() * POSTED_JOBS), 0u);
  const Tile tile = scan_tile(index);
  const bool fits = ALL_POST_JOBS == 0 && tile.pairs <= WINDOW_PAIRS;

#if ORDERED
  pairs_publish(order, tile.pairs);
  if (fits) index_window(tile, 0, tile.pairs);
  const uint first_slot = pairs_look_back(order, tile.pairs);
  if (index == args.group_count - 1 && gb_thread() == 0) {
    atomicStore(COUNTER(args.run, RESERVED_PAIRS), first_slot + tile.pairs, gl_ScopeDevice, 0, 0);
  }
#else
  uint reserved = 0;
  if (gb_thread() == 0) reserved = atomicAdd(COUNTER(args.run, RESERVED_PAIRS), tile.pairs);
  if (fits) index_window(tile, 0, tile.pairs);
  if (gb_thread() == 0) s_first_slot = reserved;
  barrier();
  const uint first_slot = s_first_slot;
#endif

  const uvec2 slots = min(first_slot + uvec2(0, tile.pairs), args.capacity);
  if (ALL_POST_JOBS == 0 && slots.x == slots.y) return;
  if (fits) {
    write_window(tile, slots.x, slots.y - slots.x);
  } else {
    post_jobs(index, slots.x, slots.y);
  }
}
