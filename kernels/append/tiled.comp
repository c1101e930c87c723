// Appends a tile of many inputs a thread, where a kept input claims one slot or a few, which its own
// thread fills. The calls hold the barriers.
#version 460
#include "dispatch/kernel.glsl"
#include "append/rows.glsl"

const uint PACKED_PER_THREAD = ONE_SLOT ? ITEMS_PER_THREAD / 4 : 0;
shared uint s_packed[max(GROUP_SIZE * PACKED_PER_THREAD, 1)];

// Returns the first slot of this lane's input, and moves `next` past the row's slots.
uint first_slot_in(uint row, inout uint next) {
  if (VARYING == 0) return place_in(row, PER_ITEM, next);
  const uint slots = slots_of(row_keys[row]);
  const uint end = next + slots_whole_inclusive(slots);
  next = gb_read_lane(end, GB_LANES - 1);
  return end - slots;
}

void run_tile(uint tile) {
  load_tile(tile);
  uint total;
  uint next = slots_across_subgroups(slots_whole_reduce(own_slots()), total);
  publish_tile(tile, total);
  forget_tests(total);
  // Few enough values are packed in shared memory, work that hides the wait for earlier tiles.
  // The barrier in place_tile completes them.
  const bool packs = LOOKS_BACK != 0 && ONE_SLOT && total <= GROUP_SIZE * PACKED_PER_THREAD;
  if (packs) {
    [[unroll]] for (uint row = 0; row < ROWS; ++row) {
      const uint place = place_in(row, 1, next);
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
    forget_tests(next);
    [[unroll]] for (uint row = 0; row < ROWS; ++row) {
      fill_slots(first_slot_in(row, next), slots_of(row_keys[row]), value_in(tile, row));
    }
  }
}

void main() { run_tiles(); }
