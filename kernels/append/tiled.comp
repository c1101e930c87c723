// Appends a tile of many inputs a thread, held in registers. Each subgroup owns a contiguous part in
// rows of one input a lane, so a row's kept values go to adjacent slots, in order. The tile finds
// its place by look-back if LOOK_BACK, else with one atomic. The library's calls hold the barriers.
#version 460
#include "common/kernel.glsl"
#include "append/slots.glsl"

#if LOOK_BACK
#include "append/total.glsl"
#include "common/tile_order.glsl"
#else
#define GB_COUNTER_NAME tiles
#define GB_COUNTER(index) Words(args.cursor).at[index]
#include <gpubench/counter.glsl>
#endif

#define GB_NAME slots
#define GB_TYPE uint
#define GB_OP GB_ADD
#include <gpubench/scan.glsl>

const uint ROWS = ITEMS_PER_THREAD;
const uint TILE_SIZE = GROUP_SIZE * ROWS;

uint index_of(uint tile, uint row) {
  return tile * TILE_SIZE + (gb_subgroup() * ROWS + row) * GB_LANES + gb_lane();
}

#if LOOK_BACK
uint slots_tile_total(uint tile, out bool restarts) {
  restarts = false;
  uint total = 0;
  [[dont_unroll]] for (uint row = 0; row < ROWS; ++row) {
    total += slots_of(input_at(index_of(tile, row)));
  }
  return slots_group_reduce(total);
}

uint place_tile(uint index, uint total) {
  const uint first = slots_look_back(GbTile(index, args.run, false), total);
  if (index == args.group_count - 1 && gb_thread() == 0) report_total(first + total);
  return first;
}
#else
uint claim_tile() { return group_index(); }
uint place_tile(uint index, uint total) { return tiles_group_reserve_total(0, total); }
#endif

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
uint write_row(bool packs, uint value, uint next) {
  const uint slots = slots_of(value);
  if (VARYING == 0) {
    const uvec4 kept = gb_ballot(slots > 0);
    put(packs, next + PER_ITEM * gb_ballot_count_below(kept), slots, value);
    return next + PER_ITEM * gb_ballot_count(kept);
  }
  const uint end = next + slots_whole_inclusive(slots);
  put(packs, end - slots, slots, value);
  return gb_read_lane(end, GB_LANES - 1);
}

void main() {
  if (is_spare_group()) return;
  const uint tile = claim_tile();
#if LOOK_BACK
  slots_prefetch_slot(tile);
#endif
  uint values[ROWS];
  if ((tile + 1) * TILE_SIZE <= args.size) {
    [[unroll]] for (uint row = 0; row < ROWS; ++row) {
      values[row] = InWords(args.source).at[index_of(tile, row)];
    }
  } else {
    [[unroll]] for (uint row = 0; row < ROWS; ++row) values[row] = input_at(index_of(tile, row));
  }
  uint own = 0;
  [[unroll]] for (uint row = 0; row < ROWS; ++row) own += slots_of(values[row]);

  uint total;
  uint next = slots_across_subgroups(slots_whole_reduce(own), total);
#if LOOK_BACK
  slots_publish(GbTile(tile, args.run, false), total);
#endif
  // Few enough values are packed in shared memory, work that hides the wait for earlier tiles.
  // The barrier in place_tile completes them.
  const bool packs = LOOK_BACK != 0 && ONE_SLOT && total <= GROUP_SIZE * PACKED_PER_THREAD;
  if (packs) {
    [[unroll]] for (uint row = 0; row < ROWS; ++row) next = write_row(true, values[row], next);
  }
  const uint first = place_tile(tile, total);
  if (packs) {
    for (uint i = gb_thread(); i < total; i += GROUP_SIZE) fill_slots(first + i, 1, s_packed[i]);
  } else {
    next += first;
    [[unroll]] for (uint row = 0; row < ROWS; ++row) next = write_row(false, values[row], next);
  }
}
