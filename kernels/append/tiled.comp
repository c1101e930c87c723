// Appends a tile of many inputs a thread, held in registers. Each subgroup owns a contiguous part in
// rows of one input a lane, so a row's kept values go to adjacent slots, in order. The calls hold the
// barriers.
#version 460
#include "dispatch/kernel.glsl"
#include "append/slots.glsl"

const uint ROWS = ITEMS_PER_THREAD;
const uint TILE_SIZE = GROUP_SIZE * ROWS;

uint index_of(uint tile, uint row) {
  return tile * TILE_SIZE + (gb_subgroup() * ROWS + row) * GB_LANES + gb_lane();
}

#include "append/placement.glsl"

uint tiles_needed() { return divide_up(input_size, TILE_SIZE); }

uint[ROWS] load_rows(uvec2 words, uint tile) {
  const uint first = index_of(tile, 0);
  InWords inputs = InWords(address_of(words, int(first), 4));
  uint values[ROWS];
  if ((tile + 1) * TILE_SIZE <= input_size) {
    [[unroll]] for (uint row = 0; row < ROWS; ++row) values[row] = inputs.at[row * GB_LANES];
  } else {
    [[unroll]] for (uint row = 0; row < ROWS; ++row) {
      values[row] = NO_KEY;
      if (int(row * GB_LANES) < int(input_size - first)) values[row] = inputs.at[row * GB_LANES];
    }
  }
  return values;
}

const uint PACKED_PER_THREAD = ITEMS_PER_THREAD / 4;
shared uint s_packed[GROUP_SIZE * PACKED_PER_THREAD];

void put(bool packs, uint first, uint slots, uint value) {
  if (!packs) {
    fill_slots(first, slots, value);
  } else if (slots > 0) {
    s_packed[first] = value;
  }
}

// Writes a row from slot `next` on, and returns the slot after it.
uint write_row(bool packs, uint key, uint value, uint next) {
  const uint slots = slots_of(key);
  if (VARYING == 0) {
    const uvec4 kept = gb_ballot(slots > 0);
    put(packs, next + PER_ITEM * gb_ballot_count_below(kept), slots, value);
    return next + PER_ITEM * gb_ballot_count(kept);
  }
  const uint end = next + slots_whole_inclusive(slots);
  put(packs, end - slots, slots, value);
  return gb_read_lane(end, GB_LANES - 1);
}

void run_tile(uint tile) {
#if LOOKS_BACK
  slots_prefetch_slot(tile);
#endif
  const uint keys[ROWS] = load_rows(KEYS, tile);
#if EMITS_INDICES
#define VALUE_OF(row) index_of(tile, row)
#elif BY_FLAGS
  const uint values[ROWS] = load_rows(args.source, tile);
#define VALUE_OF(row) values[row]
#else
#define VALUE_OF(row) keys[row]
#endif
#if LOOKS_BACK
  await_ticket();
#endif
  uint own = 0;
  [[unroll]] for (uint row = 0; row < ROWS; ++row) own += slots_of(keys[row]);

  uint total;
  uint next = slots_across_subgroups(slots_whole_reduce(own), total);
#if LOOKS_BACK
  slots_publish(GbTile(tile, run_number(), false), total);
#endif
  // Few enough values are packed in shared memory, work that hides the wait for earlier tiles.
  // The barrier in place_tile completes them.
  const bool packs = LOOKS_BACK != 0 && ONE_SLOT && total <= GROUP_SIZE * PACKED_PER_THREAD;
  if (packs) {
    [[unroll]] for (uint row = 0; row < ROWS; ++row) {
      next = write_row(true, keys[row], VALUE_OF(row), next);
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
      next = write_row(false, keys[row], VALUE_OF(row), next);
    }
  }
}

void main() { run_tiles(); }
