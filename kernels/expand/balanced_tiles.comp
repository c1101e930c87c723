// First pass of the balanced expansion. A group scans a tile of counts and finds the tile's place
// in the output. It writes up to OWN_PAIRS pairs itself. If there are more, or with ALL_POST, it cuts
// them into equal jobs for the second pass.
// The barrier that hands out the place also completes the window's index.
#version 460
#include "dispatch/kernel.glsl"
#include "expand/window.glsl"
#include "expand/placement.glsl"

shared uint s_first_job;

void post_tile(uint tile, uint first_slot, uint end_slot) {
#if ALL_POST
  // Every tile and every cut has a job, so their numbers can place it.
  const uint own_job = tile;
  const uint cut_job = tile_count + cuts_before(first_slot);
#else
  if (gb_thread() == 0) s_first_job = reserve_jobs(first_slot, end_slot);
  barrier();
  const uint own_job = s_first_job;
  const uint cut_job = own_job + 1;
#endif
  post_jobs(tile, first_slot, end_slot, own_job, cut_job, gb_thread(), GROUP_SIZE);
}

void run_tile(uint index) {
  prepare_place(index);
  const Tile tile = scan_tile(index);
#if LOOKS_BACK
  await_ticket();
#endif
  claim_place(index, tile.pairs);
  const bool fits = ALL_POST == 0 && tile.pairs <= OWN_PAIRS;
  if (fits) {
    index_window(tile, 0, tile.pairs);
  } else if (LOOKS_BACK != 0) {
    barrier();  // for the run's number; index_window holds one
  }
  const uint first_slot = place_tile(index, tile.pairs);

  const uint begin = min(first_slot, args.capacity);
  const uint end = min(first_slot + tile.pairs, args.capacity);
  if (ALL_POST == 0 && begin == end) return;
  if (fits) {
    write_indexed(tile, 0, end - begin, begin);
  } else {
    post_tile(index, begin, end);
  }
}

void main() { run_tiles(); }
