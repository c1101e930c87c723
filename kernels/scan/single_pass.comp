// Scans in one dispatch that reads and writes each element once. A group keeps its tile in
// registers, publishes the tile's total, looks back for what precedes it, and only then scans.
// Assumes nothing about the order or progress of groups. The library's calls hold the barriers.
#version 460
#include "common/kernel.glsl"
#include "common/tile_order.glsl"
#include "common/fold.glsl"
#include "scan/tile.glsl"

VALUE fold_tile_total(uint tile, out bool restarts) {
  restarts = false;
  const uint lowest_chunk = in_memory(tile * TILE_CHUNKS + BACKWARD * (TILE_CHUNKS - 1));
  const uint begin = lowest_chunk * CHUNK_SIZE;
  return fold_range(args.source, begin, min(begin + TILE_CHUNKS * CHUNK_SIZE, args.size));
}

void main() {
  if (is_spare_group()) return;
  const GbTile tile = GbTile(claim_tile(), args.run, false);
  if (args.group_count > 1) fold_prefetch_slot(tile.index);
  VALUE total;
  const VALUE within_tile = load_tile(tile.index, total);
  VALUE carry = fold_identity();
  if (args.group_count > 1) {
    fold_publish(tile, total);
    carry = fold_look_back(tile, total);
  }
  store_scanned_tile(tile.index, fold_combine(carry, within_tile));
}
