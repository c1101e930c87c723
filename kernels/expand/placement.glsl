// How a tile of the first pass finds its place in the output: by look-back if LOOKS_BACK, else with one
// atomic. The calls come in the order of this file, and the whole group makes them.
#include "expand/jobs.glsl"
#include "dispatch/tiles.glsl"

#define GB_NAME pairs
#define GB_TYPE uint
#define GB_OP GB_ADD
#include <gpubench/scan.glsl>

#if LOOKS_BACK
uint pairs_tile_total(uint tile, out bool restarts) {
  restarts = false;
  return pairs_group_reduce(own_share_of_pairs(tile));
}
#endif

uint tiles_needed() { return divide_up(input_size, TILE_ITEMS); }

uint counter_side;
uint reserved_slot;  // in thread 0

shared uint s_first_slot;

bool tends_counter(uint tile) { return tile == 0 && gb_thread() < 2; }

// Brings what the others need into the cache while the counts load.
void prepare_place(uint tile) {
  counter_side = InWords(args.counters).at[SIDE * (LINE_BYTES / 4)];
#if LOOKS_BACK
  pairs_prefetch_slot(tile);
#endif
  if (tends_counter(tile)) atomicOr(COUNTER(gb_thread(), 0), 0u);
}

// Work between this and place_tile hides the wait. With LOOKS_BACK, a barrier must part await_ticket from
// place_tile.
void claim_place(uint tile, uint pairs) {
  if (tends_counter(tile)) atomicStore(COUNTER(gb_thread(), 1 - counter_side), 0u, gl_ScopeDevice, 0, 0);
  if (tile == 0 && gb_thread() == 0) COUNTER(TAKEN_JOBS, 0) = 0;
#if LOOKS_BACK
  if (gb_thread() == 0) pairs_publish(GbTile(tile, run_number(), false), pairs);
#else
  reserved_slot = 0;
  if (gb_thread() == 0) reserved_slot = atomicAdd(COUNTER(RESERVED_PAIRS, counter_side), pairs);
#endif
}

// Returns the tile's first slot. It holds a barrier.
uint place_tile(uint tile, uint pairs) {
#if LOOKS_BACK
  const uint first_slot = pairs_look_back(GbTile(tile, run_number(), false), pairs);
  if (tile == tile_count - 1 && gb_thread() == 0) {
    atomicStore(COUNTER(RESERVED_PAIRS, counter_side), first_slot + pairs, gl_ScopeDevice, 0, 0);
  }
  return first_slot;
#else
  if (gb_thread() == 0) s_first_slot = reserved_slot;
  barrier();
  return s_first_slot;
#endif
}

// The output is cut at multiples of JOB_PAIRS. Items post a job for their pairs before the first cut,
// which may be none, and one from each cut on.
uint cuts_before(uint slot) { return divide_up(slot, JOB_PAIRS); }

// Returns the number of the first of the jobs for these slots. One thread calls it.
uint reserve_jobs(uint first_slot, uint end_slot) {
  return atomicAdd(COUNTER(POSTED_JOBS, counter_side), cuts_before(end_slot) - cuts_before(first_slot) + 1);
}

// So many threads call it, each with its own rank. `tile` is one of the second pass's.
void post_jobs(uint tile, uint first_slot, uint end_slot, uint own_job, uint cut_job, uint rank, uint threads) {
  const uint first_cut = cuts_before(first_slot);
  if (rank == 0) {
    store_job(own_job, Job(tile, first_slot, min(first_cut * JOB_PAIRS, end_slot) - first_slot, 0));
  }
  for (uint cut = rank; cut < cuts_before(end_slot) - first_cut; cut += threads) {
    const uint begin = (first_cut + cut) * JOB_PAIRS;
    store_job(cut_job + cut, Job(tile, begin, min(end_slot - begin, JOB_PAIRS), begin - first_slot));
  }
}
