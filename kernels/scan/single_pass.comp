// Scans in one dispatch that reads and writes each element once. A group keeps its tile in
// registers, publishes the tile's total, looks back for what precedes it, and only then scans.
// Assumes nothing about the order or progress of groups. The library's calls hold the barriers.
#version 460
#include "dispatch/kernel.glsl"
#include "dispatch/tiles.glsl"
#include "fold/chunks.glsl"
#include "scan/scan_rows.glsl"

uint tiles_needed() { return divide_up(chunk_count(), TILE_CHUNKS); }

VALUE fold_tile_total(uint tile, out bool restarts) {
  restarts = false;
  const uint lowest_chunk = in_memory(tile * TILE_CHUNKS + BACKWARD * (TILE_CHUNKS - 1));
  const uint begin = lowest_chunk * CHUNK_SIZE;
  return fold_range(max(begin, source_begin()), min(begin + TILE_CHUNKS * CHUNK_SIZE, source_end()));
}

void run_tile(uint index) {
  if (tile_count > 1) fold_prefetch_slot(index);
  load_tile(index);
  await_ticket();
  VALUE total;
  const VALUE within_tile = total_tile(index, total);
  VALUE carry = fold_identity();
  if (tile_count > 1) {
    const GbTile tile = GbTile(index, run_number(), false);
    fold_publish(tile, total);
    carry = fold_look_back(tile, total);
  }
  store_scanned_tile(index, fold_combine(carry, within_tile));
}

void main() { run_tiles(); }
