// Appends a tile of many inputs a thread, where a kept input claims one slot. The calls hold the
// barriers.
#version 460
#include "dispatch/kernel.glsl"
#include "append/rows.glsl"

const uint PACKED_PER_THREAD = ITEMS_PER_THREAD / 4;
shared uint s_packed[GROUP_SIZE * PACKED_PER_THREAD];

void run_tile(uint tile) {
  uint total;
  uint next = load_tile(tile, total);
  publish_tile(tile, total);
  // Few enough values are packed in shared memory, work that hides the wait for earlier tiles.
  // The barrier in place_tile completes them.
  const bool packs = LOOKS_BACK != 0 && total <= GROUP_SIZE * PACKED_PER_THREAD;
  if (packs) {
    [[unroll]] for (uint row = 0; row < ROWS; ++row) {
      const uint place = place_in(row, next);
      if (is_kept(row_keys[row])) s_packed[place] = value_in(tile, row);
    }
  }
  const uint first = place_tile(tile, total);
  if (packs) {
    [[dont_unroll]] for (uint i = gb_thread(); i < total; i += GROUP_SIZE) {
      fill_slots(first + i, 1, s_packed[i]);
    }
  } else {
    next += first;
    [[unroll]] for (uint row = 0; row < ROWS; ++row) {
      fill_slots(place_in(row, next), slots_of(row_keys[row]), value_in(tile, row));
    }
  }
}

void main() { run_tiles(); }
