// Scans every segment, a tile of the merge path for each group. Look-back brings in the part of a
// segment that lies in earlier tiles, and stops at the tile where it starts. The calls hold the
// barriers.
#version 460
#include "dispatch/kernel.glsl"
#include "dispatch/tiles.glsl"
#include "fold/chunks.glsl"
#include "segmented/scan_tile.glsl"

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
    const uint chunk = (extent.origin + place_of(row)) / CHUNK_SIZE;
    store_row(chunk, 1, extent.begin, extent.end, scanned);
  }
}

void run_tile(uint index) {
  fold_prefetch_slot(index);
  const Extent extent = extent_of(index);
  const uint first_offset = start_of(extent.first_segment);
  load_tile(extent);
  await_ticket();
  const Lead lead = read_lead(extent, first_offset);

  Tail whole;
  const Tail before = tails_across_subgroups(subgroup_tail(), whole);
  const GbTile tile = GbTile(index, run_number(), whole.restarts);
  if (tile_count > 1) fold_publish(tile, whole.total);
  const VALUE carry = carry_into(lead, tile, whole.total);
  store_scanned(extent, carry_past(carry, before));
}

void main() { run_tiles(); }
