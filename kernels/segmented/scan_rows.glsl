// The segmented scan of a tile that scan/tile.glsl holds.
#include "segmented/tails.glsl"

// Defined by the kernel: a bit for each element of this lane's chunk at which a segment starts.
uint starts_in(uint row);

// Defined by the kernel: what to keep of an element, given the running totals that reach and leave it.
VALUE result_of(VALUE reaching, VALUE leaving, bool starts);

// This lane's first so many rows are reached by the total from before the subgroup.
uint open_rows;

// Replaces the elements with their results, as if nothing came before the subgroup.
Tail scan_rows() {
  Tail scanned = tails_identity();
  open_rows = 0;
  [[unroll]] for (uint row = 0; row < ROWS; ++row) {
    const uint starts = starts_in(row);
    VALUE tail = tile_rows[row][0];
    [[unroll]] for (uint i = 1; i < CHUNK_SIZE; ++i) {
      tail = mix(fold_combine(tail, tile_rows[row][i]), tile_rows[row][i], (starts >> i & 1) != 0);
    }
    Tail whole;
    const Tail entering = join_tails(scanned, tail_below(Tail(tail, starts != 0), whole));
    scanned = join_tails(scanned, whole);
    open_rows += uint(!entering.restarts);
    VALUE running = entering.total;
    [[unroll]] for (uint i = 0; i < CHUNK_SIZE; ++i) {
      const bool is_start = (starts >> i & 1) != 0;
      const VALUE reaching = running;
      running = mix(fold_combine(running, tile_rows[row][i]), tile_rows[row][i], is_start);
      tile_rows[row][i] = result_of(reaching, running, is_start);
    }
  }
  return scanned;
}

// A row's results, with `carry` joined to those before the subgroup's first start.
Chunk carried_row(uint row, VALUE carry) {
  Chunk results = tile_rows[row];
  if (row < open_rows) {
    const uint starts = starts_in(row);
    [[unroll]] for (uint i = 0; i < CHUNK_SIZE; ++i) {
      results[i] = mix(results[i], fold_combine(carry, results[i]), (starts & (2u << i) - 1) == 0);
    }
  }
  return results;
}
