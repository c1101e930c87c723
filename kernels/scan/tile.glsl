// A tile of a scan, held in registers. Each subgroup owns a contiguous part, in rows of one chunk a
// lane, so that loads and stores are wide and coalesced. Chunks are numbered in scan order.
const uint ROWS = ITEMS_PER_THREAD / CHUNK_SIZE;
const uint TILE_CHUNKS = GROUP_SIZE * ROWS;

Chunk tile_rows[ROWS];

uint chunk_count() { return divide_up(source_end(), CHUNK_SIZE); }

uint in_memory(uint chunk) { return BACKWARD != 0 ? chunk_count() - 1 - chunk : chunk; }

Chunk oriented(Chunk values) {
  Chunk result;
  [[unroll]] for (uint i = 0; i < CHUNK_SIZE; ++i) {
    result[i] = values[BACKWARD != 0 ? CHUNK_SIZE - 1 - i : i];
  }
  return result;
}

uint chunk_of(uint tile, uint row) {
  return tile * TILE_CHUNKS + (gb_subgroup() * ROWS + row) * GB_LANES + gb_lane();
}

// A thread's rows lie at constant distances from whichever of them is lowest in memory.
uvec2 lowest_row(uvec2 buffer_address, uint tile) {
  return address_of(buffer_address, int(in_memory(chunk_of(tile, BACKWARD * (ROWS - 1)))), 16);
}

uint above_lowest(uint row) { return (BACKWARD != 0 ? ROWS - 1 - row : row) * GB_LANES; }

// Fills tile_rows. What lies past the end of the scan is left as it comes: it reaches only results
// that nobody stores.
void load_tile(uint tile) {
  InChunks source = InChunks(lowest_row(source_origin(), tile));
  const int chunks_left = int(chunk_count() - chunk_of(tile, 0));
  [[unroll]] for (uint row = 0; row < ROWS; ++row) {
    Chunk values = Chunk(0);
    if (int(row * GB_LANES) < chunks_left) values = source.at[above_lowest(row)];
    tile_rows[row] = values;
  }
}

// Returns what precedes this subgroup within the tile. It holds a barrier.
VALUE total_tile(uint tile, out VALUE tile_total) {
  // Only the first chunks of a scan can hold what lies before its start.
  const uint leading_chunks = BACKWARD != 0 ? 1 : ANY_ALIGNMENT * CHUNKS_PER_LINE;
  [[unroll]] for (uint row = 0; row < ROWS; ++row) {
    if (row * GB_LANES < leading_chunks) {
      const uint chunk = in_memory(chunk_of(tile, row));
      tile_rows[row] = clip(tile_rows[row], chunk, source_begin(), source_end());
    }
    tile_rows[row] = oriented(tile_rows[row]);
  }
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
Chunk scan_row(Chunk scanned, inout VALUE carry) {
  const VALUE before = fold_combine(carry, fold_whole_exclusive(scanned[CHUNK_SIZE - 1]));
  carry = gb_read_lane(fold_combine(before, scanned[CHUNK_SIZE - 1]), GB_LANES - 1);
  Chunk result = Chunk(before);
  [[unroll]] for (uint i = EXCLUSIVE; i < CHUNK_SIZE; ++i) {
    result[i] = fold_combine(before, scanned[i - EXCLUSIVE]);
  }
  return oriented(result);
}

// Whether the tile holds the source's first cache line, of which it may own only a part.
bool holds_first_line(uint tile) {
  return BACKWARD != 0 ? (tile + 1) * TILE_CHUNKS + CHUNKS_PER_LINE > chunk_count() : tile == 0;
}

// `carry` is everything that precedes this subgroup's part of the tile.
void store_scanned_tile(uint tile, VALUE carry) {
#if ANY_ALIGNMENT
  if (holds_first_line(tile) || target_shift() != 0) {
    [[unroll]] for (uint row = 0; row < ROWS; ++row) {
      const Chunk values = scan_row(tile_rows[row], carry);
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
    const Chunk values = scan_row(tile_rows[row], carry);
    if (chunk < partial_chunk) target.at[above_lowest(row)] = values;
    if (row == 0 || chunk == partial_chunk) partial = values;
    has_partial = has_partial || chunk == partial_chunk;
  }
  if (has_partial) store_clipped(partial_chunk, 0, source_end(), partial);
}
