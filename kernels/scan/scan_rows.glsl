// The plain scan of a tile. Its total comes first, since later tiles are waiting for that.
#include "scan/tile.glsl"
#include "scan/store_tile.glsl"

// Returns what precedes this subgroup within the tile. It holds a barrier.
VALUE total_tile(uint tile, out VALUE tile_total) {
  prepare_rows(tile);
  // Scanned in place, a chunk holds its own total and needs no further register for it.
  VALUE total = fold_identity();
  [[unroll]] for (uint row = 0; row < ROWS; ++row) {
    [[unroll]] for (uint i = 1; i < CHUNK_SIZE; ++i) {
      tile_rows[row][i] = fold_combine(tile_rows[row][i - 1], tile_rows[row][i]);
    }
    total = fold_combine(total, tile_rows[row][CHUNK_SIZE - 1]);
  }
  return fold_across_subgroups(fold_whole_reduce(total), tile_total);
}

// Finishes the scan of the subgroup's next row, and moves `carry` past it.
Chunk finish_row(uint row, inout VALUE carry) {
  const Chunk scanned = tile_rows[row];
  const VALUE before = fold_combine(carry, fold_whole_exclusive(scanned[CHUNK_SIZE - 1]));
  carry = gb_read_lane(fold_combine(before, scanned[CHUNK_SIZE - 1]), GB_LANES - 1);
  Chunk result = Chunk(before);
  [[unroll]] for (uint i = EXCLUSIVE; i < CHUNK_SIZE; ++i) {
    result[i] = fold_combine(before, scanned[i - EXCLUSIVE]);
  }
  return oriented(result);
}
