// The scan of a tile in registers, with a bit in shared memory at each place where a segment
// starts. Places count from the extent's origin.
#include "fold/highest.glsl"
#include "segmented/extent.glsl"
#include "segmented/tails.glsl"

// Each subgroup owns a contiguous part of the tile, in rows of one chunk a lane.
uint place_of(uint row) {
  return ((gb_subgroup() * ROWS + row) * GB_LANES + gb_lane()) * CHUNK_SIZE;
}

Chunk tile_rows[ROWS];

// Elements of neighbouring tiles count as the identity.
void load_rows(Extent extent) {
  const uint first = extent.origin + gb_subgroup() * GB_LANES * ITEMS_PER_THREAD;
  const uint end = first + GB_LANES * ITEMS_PER_THREAD;
  if (first >= extent.begin && end <= extent.end) {
    [[unroll]] for (uint row = 0; row < ROWS; ++row) {
      tile_rows[row] = source_chunk((extent.origin + place_of(row)) / CHUNK_SIZE);
    }
  } else {
    [[unroll]] for (uint row = 0; row < ROWS; ++row) {
      const uint chunk = (extent.origin + place_of(row)) / CHUNK_SIZE;
      tile_rows[row] = load_clipped(chunk, extent.begin, extent.end);
    }
  }
}

shared uint s_starts[BLOCK_SIZE / 32];

uint starts_in(uint row) {
  const uint place = place_of(row);
  return bitfieldExtract(s_starts[place / 32], int(place % 32), int(CHUNK_SIZE));
}

void load_tile(Extent extent) {
  for (uint word = gb_thread(); word < BLOCK_SIZE / 32; word += GROUP_SIZE) s_starts[word] = 0;
  barrier();
  load_rows(extent);

  // A thread takes adjacent segments and merges their bits, so that few atomics meet in one word.
  const uint BATCH = 4;
  for (uint first = extent.first_segment + BATCH * gb_thread(); first < extent.end_segment;
       first += BATCH * GROUP_SIZE) {
    uint ends[BATCH];
    [[unroll]] for (uint i = 0; i < BATCH; ++i) {
      ends[i] = start_of(min(first + i + 1, extent.end_segment));
    }
    uint bits = 0;
    [[unroll]] for (uint i = 0; i < BATCH; ++i) {
      const uint place = ends[i] - extent.origin;
      bits |= 1u << place % 32;
      if (i == BATCH - 1 || ends[min(i + 1, BATCH - 1)] / 32 != ends[i] / 32) {
        atomicOr(s_starts[place / 32], bits);
        bits = 0;
      }
    }
  }
  barrier();
}

Tail subgroup_tail() {
  int last_start = -1;
  [[unroll]] for (uint row = 0; row < ROWS; ++row) {
    const uint starts = starts_in(row);
    if (starts != 0) last_start = int(place_of(row)) + findMSB(starts);
  }
  last_start = highest_whole_reduce(last_start);
  VALUE total = fold_identity();
  [[unroll]] for (uint row = 0; row < ROWS; ++row) {
    [[unroll]] for (uint i = 0; i < CHUNK_SIZE; ++i) {
      if (int(place_of(row) + i) >= last_start) total = fold_combine(total, tile_rows[row][i]);
    }
  }
  return Tail(fold_whole_reduce(total), last_start >= 0);
}

// Returns the running total that reaches this lane's chunk, and moves `carry` past the row.
VALUE enter_row(uint row, uint starts, inout VALUE carry) {
  VALUE tail = fold_identity();
  [[unroll]] for (uint i = 0; i < CHUNK_SIZE; ++i) {
    tail = (starts >> i & 1) != 0 ? tile_rows[row][i] : fold_combine(tail, tile_rows[row][i]);
  }
  Tail whole;
  const VALUE entering = carry_past(carry, tail_below(Tail(tail, starts != 0), whole));
  carry = carry_past(carry, whole);
  return entering;
}
