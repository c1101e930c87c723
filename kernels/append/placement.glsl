// How a tile of the append finds its place in the output. Each of the three ways has a
// place_tile, which holds a barrier and returns the tile's first slot.
#include "append/total.glsl"
#include "dispatch/tiles.glsl"

#define GB_NAME slots
#define GB_TYPE uint
#define GB_OP GB_ADD
#include <gpubench/scan.glsl>

const uint TILE_SIZE = GROUP_SIZE * ITEMS_PER_THREAD;

uint tiles_needed() { return divide_up(input_size, TILE_SIZE); }

// A stand-in reads in this order too. With another, NVIDIA's driver takes ten more registers for the whole kernel.
uint index_of(uint tile, uint row) {
  return tile * TILE_SIZE + (gb_subgroup() * ITEMS_PER_THREAD + row) * GB_LANES + gb_lane();
}

// Call it before the tile's loads.
void prepare_place(uint tile) {
#if LOOKS_BACK
  slots_prefetch_slot(tile);
#endif
}

// Call it as soon as the tile's total is known.
void publish_tile(uint tile, uint total) {
#if LOOKS_BACK
  slots_publish(GbTile(tile, run_number(), false), total);
#endif
}

#if LOOKS_BACK

uint slots_tile_total(uint tile, out bool restarts) {
  restarts = false;
  uint total = 0;
  [[dont_unroll]] for (uint row = 0; row < ITEMS_PER_THREAD; ++row) {
    total += slots_of(input_at(KEYS, index_of(tile, row)));
  }
  return slots_group_reduce(total);
}

uint place_tile(uint tile, uint total) {
  const uint first = slots_look_back(GbTile(tile, run_number(), false), total);
  if (tile == tile_count - 1 && gb_thread() == 0) report_total(first + total);
  return first;
}

#elif WIDE_ATOMIC

// One atomic reserves slots in the low word and counts tiles in the high one, so the last tile to
// arrive knows the total, and can zero the cursor for the next run.
#extension GL_EXT_shader_atomic_int64 : require
layout(buffer_reference, buffer_reference_align = 8) buffer Cursor { uint64_t slots_and_tiles; };

shared uint s_first_slot;

uint place_tile(uint tile, uint total) {
  if (gb_thread() == 0) {
    const uint64_t claim = packUint2x32(uvec2(total, 1));
    const uvec2 before = unpackUint2x32(atomicAdd(Cursor(args.cursor).slots_and_tiles, claim));
    s_first_slot = before.x;
    if (before.y == tile_count - 1) {
      report_total(before.x + total);
      atomicExchange(Cursor(args.cursor).slots_and_tiles, 0ul);
    }
  }
  barrier();
  return s_first_slot;
}

#else

// finish.comp reports the total.
#define GB_COUNTER_NAME tiles
#define GB_COUNTER(index) Words(args.cursor).at[index]
#include <gpubench/counter.glsl>

uint place_tile(uint tile, uint total) { return tiles_group_reserve_total(0, total); }

#endif
