// A tile of an append, held in registers. Each subgroup owns a contiguous part, in rows of one input a
// lane, so a ballot packs a row's kept values in order.
#include "append/slots.glsl"
#include "append/placement.glsl"

const uint ROWS = ITEMS_PER_THREAD;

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

uint row_keys[ROWS];
uint row_values[ROWS];  // only with flags

uint value_in(uint tile, uint row) {
  return EMITS_INDICES != 0 ? index_of(tile, row) : BY_FLAGS != 0 ? row_values[row] : row_keys[row];
}

void load_tile(uint tile) {
  prepare_place(tile);
  row_keys = load_rows(KEYS, tile);
  if (BY_FLAGS != 0 && EMITS_INDICES == 0) row_values = load_rows(args.source, tile);
#if LOOKS_BACK
  await_ticket();
#endif
}

uint own_slots() {
  uint slots = 0;
  [[unroll]] for (uint row = 0; row < ROWS; ++row) slots += slots_of(row_keys[row]);
  return slots;
}

// Returns the place of this lane's input if it is kept, where each takes so many, and moves `next`
// past the row.
uint place_in(uint row, uint places_each, inout uint next) {
  const uvec4 kept = gb_ballot(is_kept(row_keys[row]));
  const uint place = next + places_each * gb_ballot_count_below(kept);
  next += places_each * gb_ballot_count(kept);
  return place;
}
