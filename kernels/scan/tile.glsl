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
  return address_of(buffer_address, int(in_memory(chunk_of(tile, BACKWARD * (ROWS - 1)))), CHUNK_BYTES);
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

// Puts the rows in scan order, with the identity for whatever lies before the scan's start.
void prepare_rows(uint tile) {
  // Only the first chunks of a scan can hold any of that.
  const uint leading_chunks = BACKWARD != 0 ? 1 : ANY_ALIGNMENT * CHUNKS_PER_LINE;
  [[unroll]] for (uint row = 0; row < ROWS; ++row) {
    if (row * GB_LANES < leading_chunks) {
      const uint chunk = in_memory(chunk_of(tile, row));
      tile_rows[row] = clip(tile_rows[row], chunk, source_begin(), source_end());
    }
    tile_rows[row] = oriented(tile_rows[row]);
  }
}
