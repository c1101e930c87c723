// First pass of the balanced expansion. A group scans a tile of counts and finds the tile's place
// in the output: by look-back if ORDERED, else with one atomic. It writes the pairs if they fit in
// one window, and otherwise cuts them into equal jobs for the second pass.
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
  [[dont_unroll]] for (uint i = 0; i < ITEMS_PER_THREAD; ++i) {
    total += count_of(tile * TILE_ITEMS + i * GROUP_SIZE + gb_thread());
  }
  return pairs_group_reduce(total);
}
#endif

shared uint s_first_slot;
shared uint s_first_job;

// Jobs end at multiples of their size, so that only a tile's first and last have ragged edges.
void post_jobs(uint tile, uint first_slot, uint end_slot) {
  const uint first_cut = first_slot / JOB_PAIRS;
  const uint jobs = divide_up(end_slot, JOB_PAIRS) - first_cut;
  if (gb_thread() == 0) s_first_job = atomicAdd(COUNTER(args.run, POSTED_JOBS), jobs);
  barrier();
  for (uint job = gb_thread(); job < jobs; job += GROUP_SIZE) {
    const uint begin = max((first_cut + job) * JOB_PAIRS, first_slot);
    const uint end = min((first_cut + job + 1) * JOB_PAIRS, end_slot);
    OutQuads(args.jobs).at[s_first_job + job] = uvec4(tile, begin, end - begin, begin - first_slot);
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
  const bool fits = tile.pairs <= WINDOW_PAIRS;

#if ORDERED
  pairs_publish(order, tile.pairs);
  if (fits) index_window(tile, 0, tile.pairs);
  const uint first_slot = pairs_look_back(order, tile.pairs);
  if (index == args.group_count - 1 && gb_thread() == 0) {
    COUNTER(args.run, RESERVED_PAIRS) = first_slot + tile.pairs;
  }
#else
  uint reserved = 0;
  if (gb_thread() == 0) reserved = atomicAdd(COUNTER(args.run, RESERVED_PAIRS), tile.pairs);
  if (fits) index_window(tile, 0, tile.pairs);
  if (gb_thread() == 0) s_first_slot = reserved;
  barrier();
  const uint first_slot = s_first_slot;
#endif

  const uint end_slot = min(first_slot + tile.pairs, args.capacity);
  if (first_slot >= end_slot) return;
  if (fits) {
    write_window(tile, first_slot, end_slot - first_slot);
  } else {
    post_jobs(index, first_slot, end_slot);
  }
}
