// Scans in one dispatch that reads and writes each element once. A group keeps its tile in
// registers, publishes the tile's total, looks back for what precedes it, and only then scans.
// Assumes nothing about the order or progress of groups. The library's calls hold the barriers.
#version 460
#include "common/kernel.glsl"
#include "common/tile_order.glsl"
#include "common/fold.glsl"
#include "scan/tile.glsl"

// One row at a time, since the group's own tile still fills the registers.
VALUE fold_tile_total(uint tile, out bool restarts) {
  restarts = false;
  VALUE total = fold_identity();
  [[dont_unroll]] for (uint row = 0; row < ROWS; ++row) {
    total = fold_combine(total, fold_chunk(load_checked(chunk_of(tile, row))));
  }
  return fold_group_reduce(total);
}

void main() {
  if (is_spare_group()) return;
  const GbTile tile = GbTile(claim_tile(), args.run, false);
  VALUE total;
  const VALUE within_tile = load_tile(tile.index, total);
  VALUE carry = fold_identity();
  if (args.group_count > 1) {
    fold_publish(tile, total);
    carry = fold_look_back(tile, total);
  }
  store_scanned_tile(tile.index, fold_combine(carry, within_tile));
}
