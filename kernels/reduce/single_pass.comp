// Reduces in one dispatch. Groups stride over tiles with wide loads and publish a partial each, which
// the last group folds. It waits a bounded time for a partial and then computes it itself, in the same
// order. Which values meet, and when, depends only on the dispatch's shape, so floats come out
// bit-identical on every run. The calls hold all barriers but one, which sets s_some_are_late.
#version 460
#include "dispatch/kernel.glsl"
#include "dispatch/tiles.glsl"
#include "fold/chunks.glsl"
#include "dispatch/gather.glsl"
#include "reduce/partials.glsl"

const uint ROWS = ITEMS_PER_THREAD / CHUNK_SIZE;
const uint TILE_CHUNKS = GROUP_SIZE * ROWS;

shared bool s_some_are_late;

// Here a tile, as tiles.glsl counts them, is all of one group's share.
uint tiles_needed() {
  return min(divide_up(input_size, TILE_CHUNKS * CHUNK_SIZE), args.group_count);
}

// What this thread would fold if it were in `group`.
VALUE share_of(uint group) {
  const uint chunks = divide_up(source_end(), CHUNK_SIZE);
  VALUE total = fold_identity();
  for (uint tile = group; tile * TILE_CHUNKS < chunks; tile += tile_count) {
    const uint first = tile * TILE_CHUNKS + gb_thread();
    Chunk rows[ROWS];
    InChunks source = InChunks(address_of(source_origin(), int(first), 16));
    [[unroll]] for (uint row = 0; row < ROWS; ++row) {
      rows[row] = Chunk(0);
      if (int(row * GROUP_SIZE) < int(chunks - first)) rows[row] = source.at[row * GROUP_SIZE];
    }
    if ((ANY_ALIGNMENT != 0 && tile == 0) || tile == source_end() / (TILE_CHUNKS * CHUNK_SIZE)) {
      [[unroll]] for (uint row = 0; row < ROWS; ++row) {
        rows[row] = clip(rows[row], first + row * GROUP_SIZE, source_begin(), source_end());
      }
    }
    [[unroll]] for (uint row = 0; row < ROWS; ++row) {
      total = fold_combine(total, fold_chunk(rows[row]));
    }
  }
  return total;
}

VALUE stand_in_for(uint group) { return fold_group_reduce(share_of(group)); }

// Adds this thread's part of the other groups' partials, on the assumption that none is late.
VALUE gather(VALUE total) {
  const uint others = tile_count - 1;
  for (uint first = 0; first < others; first += GATHER_BATCH * GROUP_SIZE) {
    VALUE partials[GATHER_BATCH];
    if (!poll_totals(SlotBatch(first + gb_thread(), GROUP_SIZE, others), partials)) s_some_are_late = true;
    [[unroll]] for (uint i = 0; i < GATHER_BATCH; ++i) total = fold_combine(total, partials[i]);
  }
  return total;
}

VALUE gather_with_stand_ins(VALUE total) {
  const uint others = tile_count - 1;
  [[dont_unroll]] for (uint first = 0; first < others; first += GROUP_SIZE) {
    total = fold_combine(total, total_or_stand_in(first + gb_thread(), others));
  }
  return total;
}

void run_tile(uint group) {
  const bool is_last = group == tile_count - 1;
  if (!is_last) prepare_partial(group);
  if (gb_thread() == 0) s_some_are_late = false;
  barrier();
  const VALUE share = share_of(group);
  VALUE total = fold_group_reduce(is_last ? gather(share) : share);
  if (!is_last) {
    publish_partial(group, total);
    return;
  }
  if (s_some_are_late) total = fold_group_reduce(gather_with_stand_ins(share));
  if (gb_thread() == 0) Values(args.target).at[0] = total;
  retire_partials(group);
}

void main() { run_tiles(); }
