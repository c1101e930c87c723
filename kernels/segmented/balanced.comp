// Scans or (REDUCE) folds every segment, a tile of the merge path for each group. Look-back brings
// in the part of a segment that lies in earlier tiles, and stops at the tile where it starts.
// The look-back's barrier also completes the segment totals in shared memory.
#version 460
#include "common/kernel.glsl"
#include "common/tile_order.glsl"
#include "common/fold.glsl"
#include "segmented/tile.glsl"

VALUE fold_tile_total(uint tile, out bool restarts) {
  const Extent extent = extent_of(tile);
  restarts = extent.end_segment > extent.first_segment;
  VALUE total = fold_identity();
  [[dont_unroll]] for (uint first = max(extent.begin, offset_of(extent.end_segment));
                       first < extent.end; first += GROUP_SIZE) {
    const uint index = first + gb_thread();
    if (index < extent.end) total = fold_combine(total, InValues(args.source).at[index]);
  }
  return fold_group_reduce(total);
}

#if REDUCE
// At each position where a segment starts: the total of the segment that ends there.
shared VALUE s_ended[TILE_SIZE];

void note_segment_totals(VALUE carry) {
  [[unroll]] for (uint row = 0; row < ROWS; ++row) {
    const uint starts = starts_in(row);
    VALUE running = enter_row(row, starts, carry);
    [[unroll]] for (uint i = 0; i < CHUNK_SIZE; ++i) {
      if ((starts >> i & 1) != 0) {
        s_ended[position_of(row) + i] = running;
        running = fold_identity();
      }
      running = fold_combine(running, tile_rows[row][i]);
    }
  }
}

void store_segment_totals(Extent extent, VALUE carry) {
  for (uint segment = extent.first_segment + gb_thread(); segment < extent.end_segment;
       segment += GROUP_SIZE) {
    const uint end = offset_of(segment + 1);
    VALUE total = offset_of(segment) == end ? fold_identity() : s_ended[end - extent.origin];
    if (segment == extent.first_segment) total = fold_combine(carry, total);
    Values(args.target).at[segment] = total;
  }
}
#else
void store_scanned(Extent extent, VALUE carry) {
  [[unroll]] for (uint row = 0; row < ROWS; ++row) {
    const uint starts = starts_in(row);
    VALUE running = enter_row(row, starts, carry);
    Chunk scanned;
    [[unroll]] for (uint i = 0; i < CHUNK_SIZE; ++i) {
      const VALUE before = (starts >> i & 1) != 0 ? fold_identity() : running;
      running = fold_combine(before, tile_rows[row][i]);
      scanned[i] = EXCLUSIVE != 0 ? before : running;
    }
    const uint chunk = (extent.origin + position_of(row)) / CHUNK_SIZE;
    store_clipped(args.target, chunk, extent.begin, extent.end, scanned);
  }
}
#endif

void main() {
  if (is_spare_group()) return;
  const uint index = claim_tile();
  const Extent extent = extent_of(index);
  load_tile(extent);

  const Tail own = subgroup_tail();
  Tail whole;
  const Tail before = tails_across_subgroups(own, whole);
  const GbTile tile = GbTile(index, args.run, whole.restarts);
  fold_publish(tile, whole.total);
#if REDUCE
  if (own.restarts) note_segment_totals(before.total);
  store_segment_totals(extent, fold_look_back(tile, whole.total));
#else
  const VALUE carry = fold_look_back(tile, whole.total);
  store_scanned(extent, join_tails(Tail(carry, false), before).total);
#endif
}
