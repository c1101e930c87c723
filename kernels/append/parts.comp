// Appends a tile of inputs that claim a few slots each. A subgroup finds the input of each of its
// slots, and fills them four at a time, in whole cache lines. The calls hold the barriers.
#version 460
#include "dispatch/kernel.glsl"
#include "append/slots.glsl"
#define LANE_OUTPUTS 4
#include "expand/parts.glsl"
#include "append/placement.glsl"

// It is still in the cache, unless flags chose it.
uint value_of(uint index) { return EMITS_INDICES != 0 ? index : InWords(args.source).at[index]; }

// Positions count from the cache line that holds the first slot.
void fill_part(uint part, uint first_slot, uint slots) {
  const uint lead = lead_of(first_slot);
  [[dont_unroll]] for (uint window = 0; window < lead + slots; window += WINDOW_OUTPUTS) {
    mark_window(window, lead);
    uvec4 values[WINDOW_STEPS];
    [[unroll]] for (uint step = 0; step < WINDOW_STEPS; ++step) {
      const uint marks[4] = marks_in(step);
      [[unroll]] for (uint i = 0; i < 4; ++i) values[step][i] = value_of(item_of(part, marks[i]));
    }
    [[unroll]] for (uint step = 0; step < WINDOW_STEPS; ++step) {
      fill_four_slots(first_slot, window + place_in_window(step) - lead, slots, values[step]);
    }
  }
}

void run_tile(uint tile) {
  const uint part = tile * (GROUP_SIZE / GB_LANES) + gb_subgroup();
  prepare_place(tile);
  const uvec4 keys[ROWS] = load_part(KEYS, part, NO_KEY);
#if LOOKS_BACK
  await_ticket();
#endif
  uint own = 0;
  [[unroll]] for (uint row = 0; row < ROWS; ++row) {
    const uvec4 four = keys[row];
    own += keep_counts(row, uvec4(slots_of(four.x), slots_of(four.y), slots_of(four.z), slots_of(four.w)));
  }
  const uint slots = slots_whole_reduce(own);
  uint total;
  const uint within_tile = slots_across_subgroups(slots, total);
  publish_tile(tile, total);
  scan_part();
  const uint first = place_tile(tile, total) + within_tile;
  if (slots > 0 && first < args.capacity) fill_part(part, first, min(slots, args.capacity - first));
}

void main() { run_tiles(); }
