// Stores the results of a tile that scan/tile.glsl holds.

// Defined by the kernel: this lane's results in the subgroup's next row, in the order of memory.
Chunk finish_row(uint row, inout VALUE carry);

// Whether the tile holds the source's first cache line, of which it may own only a part.
bool holds_first_line(uint tile) {
  return BACKWARD != 0 ? (tile + 1) * TILE_CHUNKS + CHUNKS_PER_LINE > chunk_count() : tile == 0;
}

// `carry` is everything that precedes this subgroup's part of the tile.
void store_scanned_tile(uint tile, VALUE carry) {
#if ANY_ALIGNMENT
  if (holds_first_line(tile) || target_shift() != 0) {
    [[unroll]] for (uint row = 0; row < ROWS; ++row) {
      const Chunk values = finish_row(row, carry);
      store_row(in_memory(chunk_of(tile, row)), 1 - 2 * BACKWARD, source_begin(), source_end(), values);
    }
    return;
  }
#endif
  OutChunks target = OutChunks(lowest_row(target_origin(), tile));
  // The partial chunk is set aside, which keeps the rows free of branches.
  const uint partial_chunk = source_end() / CHUNK_SIZE;
  bool has_partial = false;
  Chunk partial = Chunk(0);
  [[unroll]] for (uint row = 0; row < ROWS; ++row) {
    const uint chunk = in_memory(chunk_of(tile, row));
    const Chunk values = finish_row(row, carry);
    if (chunk < partial_chunk) target.at[above_lowest(row)] = values;
    if (row == 0 || chunk == partial_chunk) partial = values;
    has_partial = has_partial || chunk == partial_chunk;
  }
  if (has_partial) store_clipped(partial_chunk, 0, source_end(), partial);
}
