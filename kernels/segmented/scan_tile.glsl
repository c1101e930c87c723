// The scan of a tile in registers, with a bit in shared memory at each position where a segment
// starts.
#include "common/highest.glsl"
#include "segmented/extent.glsl"

// Each subgroup owns a contiguous part of the tile, in rows of one chunk a lane.
uint position_of(uint row) {
  return ((gb_subgroup() * ROWS + row) * GB_LANES + gb_lane()) * CHUNK_SIZE;
}

Chunk tile_rows[ROWS];

// Elements of neighbouring tiles count as the identity.
void load_rows(Extent extent) {
  const uint first = extent.origin + gb_subgroup() * GB_LANES * ITEMS_PER_THREAD;
  const uint end = first + GB_LANES * ITEMS_PER_THREAD;
  if (first >= extent.begin && end <= extent.end) {
    [[unroll]] for (uint row = 0; row < ROWS; ++row) {
      tile_rows[row] = InChunks(args.source).at[(extent.origin + position_of(row)) / CHUNK_SIZE];
    }
  } else {
    [[unroll]] for (uint row = 0; row < ROWS; ++row) {
      const uint chunk = (extent.origin + position_of(row)) / CHUNK_SIZE;
      tile_rows[row] = load_clipped(args.source, chunk, extent.begin, extent.end);
    }
  }
}

// The total since the last segment start, or of everything if none was met.
struct Tail {
  VALUE total;
  bool restarts;
};

Tail gb_read_lane(Tail tail, uint lane) {
  return Tail(gb_read_lane(tail.total, lane), gb_read_lane(tail.restarts, lane));
}

Tail join_tails(Tail earlier, Tail later) {
  const VALUE total = later.restarts ? later.total : fold_combine(earlier.total, later.total);
  return Tail(total, earlier.restarts || later.restarts);
}

#define GB_NAME tails
#define GB_TYPE Tail
#define GB_COMBINE(a, b) join_tails(a, b)
#define GB_IDENTITY Tail(fold_identity(), false)
#include <gpubench/scan.glsl>

shared uint s_starts[TILE_SIZE / 32];

uint starts_in(uint row) {
  const uint position = position_of(row);
  return bitfieldExtract(s_starts[position / 32], int(position % 32), int(CHUNK_SIZE));
}

void load_tile(Extent extent) {
  for (uint word = gb_thread(); word < TILE_SIZE / 32; word += GROUP_SIZE) s_starts[word] = 0;
  barrier();
  load_rows(extent);

  // A thread takes adjacent segments and merges their bits, so that few atomics meet in one word.
  const uint BATCH = 4;
  for (uint first = extent.first_segment + BATCH * gb_thread(); first < extent.end_segment;
       first += BATCH * GROUP_SIZE) {
    uint ends[BATCH];
    [[unroll]] for (uint i = 0; i < BATCH; ++i) {
      ends[i] = offset_of(min(first + i + 1, extent.end_segment));
    }
    uint bits = 0;
    [[unroll]] for (uint i = 0; i < BATCH; ++i) {
      const uint position = ends[i] - extent.origin;
      bits |= 1u << position % 32;
      if (i == BATCH - 1 || ends[min(i + 1, BATCH - 1)] / 32 != ends[i] / 32) {
        atomicOr(s_starts[position / 32], bits);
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
    if (starts != 0) last_start = int(position_of(row)) + findMSB(starts);
  }
  last_start = highest_whole_reduce(last_start);
  VALUE total = fold_identity();
  [[unroll]] for (uint row = 0; row < ROWS; ++row) {
    [[unroll]] for (uint i = 0; i < CHUNK_SIZE; ++i) {
      if (int(position_of(row) + i) >= last_start) total = fold_combine(total, tile_rows[row][i]);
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
  const int below = gb_ballot_highest(gb_ballot(starts != 0) & gb_lanes_below());
  const int nearest = starts != 0 ? int(gb_lane()) : below;
  tail = fold_run_inclusive(tail, gb_lane() - max(nearest, 0));
  if (nearest < 0) tail = fold_combine(carry, tail);

  const VALUE previous = fold_read_below(tail, 1);
  const VALUE entering = gb_lane() == 0 ? carry : previous;
  carry = gb_read_lane(tail, GB_LANES - 1);
  return entering;
}
