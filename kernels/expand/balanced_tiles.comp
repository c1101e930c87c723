// First pass of the balanced expansion. A group scans a tile of counts and finds the tile's place
// in the output: by look-back if LOOKS_BACK, else with one atomic. It writes up to OWN_PAIRS pairs
// itself. If there are more, or with ALL_POST, it cuts them into equal jobs for the second pass.
// The barrier that hands out the place also completes the window's index.
#version 460
#include "dispatch/kernel.glsl"
#include "expand/window.glsl"
#include "expand/jobs.glsl"
#include "dispatch/tiles.glsl"

#if LOOKS_BACK
#define GB_NAME pairs
#define GB_TYPE uint
#define GB_OP GB_ADD
#include <gpubench/scan.glsl>

uint pairs_tile_total(uint tile, out bool restarts) {
  restarts = false;
  return count_pairs(tile);
}
#endif

shared uint s_first_slot;
shared uint s_first_job;

// The output is cut at multiples of JOB_PAIRS. A tile posts a job for its pairs before the first cut,
// which may be none, and one from each cut on.
void post_jobs(uint tile, uint side, uint first_slot, uint end_slot) {
  const uint first_cut = divide_up(first_slot, JOB_PAIRS);
  const uint cuts = divide_up(end_slot, JOB_PAIRS) - first_cut;
#if ALL_POST
  // Every tile and every cut has a job, so their numbers can place it.
  const uint own_job = tile;
  const uint cut_job = tile_count + first_cut;
#else
  if (gb_thread() == 0) s_first_job = atomicAdd(COUNTER(POSTED_JOBS, side), cuts + 1);
  barrier();
  const uint own_job = s_first_job;
  const uint cut_job = own_job + 1;
#endif
  if (gb_thread() == 0) {
    store_job(own_job, Job(tile, first_slot, min(first_cut * JOB_PAIRS, end_slot) - first_slot, 0));
  }
  for (uint cut = gb_thread(); cut < cuts; cut += GROUP_SIZE) {
    const uint begin = (first_cut + cut) * JOB_PAIRS;
    store_job(cut_job + cut,
              Job(tile, begin, min(end_slot - begin, JOB_PAIRS), begin - first_slot));
  }
}

uint tiles_needed() { return divide_up(input_size, TILE_ITEMS); }

void run_tile(uint index) {
  const uint side = InWords(args.counters).at[SIDE * (LINE_BYTES / 4)];
#if LOOKS_BACK
  pairs_prefetch_slot(index);
#endif
  // Brings both counters into the cache while the counts load.
  const bool tends_counter = index == 0 && gb_thread() < 2;
  if (tends_counter) atomicOr(COUNTER(gb_thread(), 0), 0u);
  const Tile tile = scan_tile(index);
  if (tends_counter) atomicStore(COUNTER(gb_thread(), 1 - side), 0u, gl_ScopeDevice, 0, 0);
  if (index == 0 && gb_thread() == 0) COUNTER(TAKEN_JOBS, 0) = 0;
  const bool fits = ALL_POST == 0 && tile.pairs <= OWN_PAIRS;

#if LOOKS_BACK
  await_ticket();
  if (gb_thread() == 0) pairs_publish(GbTile(index, run_number(), false), tile.pairs);
  if (fits) {
    index_window(tile, 0, tile.pairs);
  } else {
    barrier();  // for the run's number; index_window holds one
  }
  const uint first_slot = pairs_look_back(GbTile(index, run_number(), false), tile.pairs);
  if (index == tile_count - 1 && gb_thread() == 0) {
    atomicStore(COUNTER(RESERVED_PAIRS, side), first_slot + tile.pairs, gl_ScopeDevice, 0, 0);
  }
#else
  uint reserved = 0;
  if (gb_thread() == 0) reserved = atomicAdd(COUNTER(RESERVED_PAIRS, side), tile.pairs);
  if (fits) index_window(tile, 0, tile.pairs);
  if (gb_thread() == 0) s_first_slot = reserved;
  barrier();
  const uint first_slot = s_first_slot;
#endif

  const uint begin = min(first_slot, args.capacity);
  const uint end = min(first_slot + tile.pairs, args.capacity);
  if (ALL_POST == 0 && begin == end) return;
  if (fits) {
    write_indexed(tile, 0, end - begin, begin);
  } else {
    post_jobs(index, side, begin, end);
  }
}

void main() { run_tiles(); }
