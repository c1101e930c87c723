// Reduces in one dispatch. Groups stride over tiles with wide loads and publish a partial each, in
// the look-back's slots, which need no fence; the last group folds them. It waits a bounded time
// for a partial and then computes it itself, in the same order. Which values meet, and when,
// depends only on the dispatch's shape, so floats come out bit-identical on every run.
#version 460
#include "common/kernel.glsl"
#define GB_LOOK_BACK_SLOT_WORDS 8
#include "common/tile_order.glsl"
#include "common/fold.glsl"
#include "common/highest.glsl"

const uint ROWS = ITEMS_PER_THREAD / CHUNK_SIZE;
const uint TILE_CHUNKS = GROUP_SIZE * ROWS;

VALUE partial_of(uint group) {
  const uint whole_tiles = args.size / (TILE_CHUNKS * CHUNK_SIZE);
  VALUE total = fold_identity();
  uint tile = group;
  for (; tile < whole_tiles; tile += args.group_count) {
    Chunk rows[ROWS];
    [[unroll]] for (uint row = 0; row < ROWS; ++row) {
      rows[row] = InChunks(args.source).at[tile * TILE_CHUNKS + row * GROUP_SIZE + gb_thread()];
    }
    [[unroll]] for (uint row = 0; row < ROWS; ++row) {
      total = fold_combine(total, fold_chunk(rows[row]));
    }
  }
  if (tile == whole_tiles && tile * TILE_CHUNKS * CHUNK_SIZE < args.size) {
    [[unroll]] for (uint row = 0; row < ROWS; ++row) {
      const uint chunk = tile * TILE_CHUNKS + row * GROUP_SIZE + gb_thread();
      total = fold_combine(total, fold_chunk(load_clipped(args.source, chunk, 0, args.size)));
    }
  }
  return fold_group_reduce(total);
}

// The partial of this thread's `group`, if that is one of the others.
VALUE gather(uint group) {
  VALUE partial = fold_identity();
  bool missing = group < args.group_count - 1;
  for (uint polls = 0; polls < GB_LOOK_BACK_PATIENCE && gb_any(missing); ++polls) {
    if (missing) missing = fold_read_slot(group, args.run, partial) == GB_SLOT_MISSING;
  }
  for (;;) {
    const int late = highest_group_reduce(missing ? int(group) : -1);
    if (late < 0) break;
    const VALUE recomputed = partial_of(late);
    if (group == late) {
      partial = recomputed;
      missing = false;
    }
  }
  return partial;
}

void main() {
  if (is_spare_group()) return;
  const uint group = claim_tile();
  const bool is_last = group == args.group_count - 1;
  if (!is_last) fold_prefetch_slot(group);
  VALUE total = partial_of(group);
  if (!is_last) {
    fold_publish(GbTile(group, args.run, false), total);
    return;
  }
  if (group > 0) {
    VALUE others = fold_identity();
    for (uint first = 0; first < group; first += GROUP_SIZE) {
      others = fold_combine(others, gather(first + gb_thread()));
    }
    total = fold_combine(fold_group_reduce(others), total);
  }
  if (gb_thread() == 0) Values(args.target).at[0] = total;
}
