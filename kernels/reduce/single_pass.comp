// Reduces in one dispatch. Groups stride over tiles with wide loads and publish a partial each, in
// the look-back's slots, which need no fence; the last group folds them. It waits a bounded time
// for a partial and then computes it itself, in the same order. Which values meet, and when,
// depends only on the dispatch's shape, so floats come out bit-identical on every run.
#version 460
#include "dispatch/kernel.glsl"
#define GB_LOOK_BACK_SLOT_WORDS (VALUE_BYTES / 2)
#include "dispatch/tiles.glsl"
#include "fold/chunks.glsl"
#include "dispatch/gather.glsl"

const uint ROWS = ITEMS_PER_THREAD / CHUNK_SIZE;
const uint TILE_CHUNKS = GROUP_SIZE * ROWS;

shared bool s_some_are_late;

// Here a tile, as tiles.glsl counts them, is all of one group's share.
uint tiles_needed() {
  return min(divide_up(input_size, TILE_CHUNKS * CHUNK_SIZE), args.group_count);
}

// What this thread would fold if it were in `group`.
VALUE share_of(uint group) {
  const uint whole_tiles = source_end() / (TILE_CHUNKS * CHUNK_SIZE);
  VALUE total = fold_identity();
  uint tile = group;
  for (; tile < whole_tiles; tile += tile_count) {
    Chunk rows[ROWS];
    [[unroll]] for (uint row = 0; row < ROWS; ++row) {
      rows[row] = source_chunk(tile * TILE_CHUNKS + row * GROUP_SIZE + gb_thread());
    }
    if (ANY_ALIGNMENT != 0) {
      rows[0] = clip(rows[0], tile * TILE_CHUNKS + gb_thread(), source_begin(), source_end());
    }
    [[unroll]] for (uint row = 0; row < ROWS; ++row) {
      total = fold_combine(total, fold_chunk(rows[row]));
    }
  }
  if (tile == whole_tiles && tile * TILE_CHUNKS * CHUNK_SIZE < source_end()) {
    [[unroll]] for (uint row = 0; row < ROWS; ++row) {
      const uint chunk = tile * TILE_CHUNKS + row * GROUP_SIZE + gb_thread();
      total = fold_combine(total, fold_chunk(load_clipped(chunk, source_begin(), source_end())));
    }
  }
  return total;
}

VALUE fold_tile_total(uint group, out bool restarts) {
  restarts = false;
  return fold_group_reduce(share_of(group));
}

// Folds this thread's GATHER_BATCH of the other groups' partials, which are all read at once.
VALUE gather(uint first, bool stands_in) {
  const SlotBatch slots = SlotBatch(first, GROUP_SIZE, tile_count - 1);
  VALUE partials[GATHER_BATCH];
  const uint missing = poll_totals(slots, partials);
  if (missing != 0 && !stands_in) s_some_are_late = true;
  if (stands_in) stand_in_for_missing(slots, missing, partials);
  VALUE total = partials[0];
  [[unroll]] for (uint i = 1; i < GATHER_BATCH; ++i) total = fold_combine(total, partials[i]);
  return total;
}

void run_tile(uint group) {
  const bool is_last = group == tile_count - 1;
  if (!is_last) fold_prefetch_slot(group);
  if (gb_thread() == 0) s_some_are_late = false;
  const VALUE share = share_of(group);
  await_ticket();
  if (is_last) barrier();

  // The first attempt assumes that nobody is late; the reduction's barriers show if that was so.
  VALUE total;
  for (bool stands_in = false;; stands_in = true) {
    total = share;
    for (uint first = 0; is_last && first < group; first += GATHER_BATCH * GROUP_SIZE) {
      total = fold_combine(total, gather(first + gb_thread(), stands_in));
    }
    total = fold_group_reduce(total);
    if (stands_in || !s_some_are_late) break;
  }
  if (!is_last) {
    fold_publish(GbTile(group, run_number(), false), total);
  } else if (gb_thread() == 0) {
    Values(args.target).at[0] = total;
  }
}

void main() { run_tiles(); }
