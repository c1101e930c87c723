// Stores the results of a tile that scan/tile.glsl holds.

// Defined by the kernel: this lane's results in the subgroup's next row, in the order of memory.
Chunk finish_row(uint row, inout VALUE carry);

// Whether the tile holds the source's first cache line, of which it may own only a part.
bool holds_first_line(uint tile) {
  return BACKWARD != 0 ? (tile + 1) * TILE_CHUNKS + CHUNKS_PER_LINE > chunk_count() : tile == 0;
}

// The last `shift` elements of whichever chunk is lower in memory, and then the first of the other.
Chunk join_chunks(Chunk earlier, Chunk later, uint shift) {
  const Chunk lower = BACKWARD != 0 ? later : earlier;
  const Chunk upper = BACKWARD != 0 ? earlier : later;
  Chunk joined = upper;
  [[unroll]] for (uint i = 0; i < CHUNK_SIZE; ++i) {
    [[unroll]] for (uint by = 1; by < CHUNK_SIZE; ++by) {
      const uint from = (i + CHUNK_SIZE - by) % CHUNK_SIZE;
      joined[i] = mix(joined[i], i < by ? lower[from] : upper[from], shift == by);
    }
  }
  return joined;
}

// For a target at any address. Each lane fills an aligned chunk with the help of the lane before it, because
// stores of single elements take nearly three times as long. Those are left for the ends of the subgroup's part.
void store_shifted_tile(uint tile, VALUE carry) {
  const uint shift = target_shift();
  const uvec2 origin = uvec2(target_origin().x & ~15u, target_origin().y);
  const uint lowest = in_memory(chunk_of(tile, 0) - gb_lane() + BACKWARD * (ROWS * GB_LANES - 1));
  const ivec2 part = ivec2((lowest + uvec2(0, ROWS * GB_LANES)) * CHUNK_SIZE);
  const uvec2 own = uvec2(clamp(part, int(source_begin()), int(source_end()))) + shift;
  const bool is_last_lane = gb_lane() == GB_LANES - 1;
  Chunk above = Chunk(0);
  [[unroll]] for (uint row = 0; row < ROWS; ++row) {
    const Chunk values = finish_row(row, carry);
    const Chunk earlier = gb_read_lane(is_last_lane ? above : values, (gb_lane() - 1) % GB_LANES);
    store_clipped(origin, in_memory(chunk_of(tile, row)) + BACKWARD, own.x, own.y, join_chunks(earlier, values, shift));
    above = values;
  }
  if (is_last_lane) {
    store_clipped(origin, in_memory(chunk_of(tile, ROWS - 1) + 1) + BACKWARD, own.x, own.y,
                  join_chunks(above, above, shift));
  }
}

// `carry` is everything that precedes this subgroup's part of the tile.
void store_scanned_tile(uint tile, VALUE carry) {
#if ANY_ALIGNMENT
  if (holds_first_line(tile) || target_shift() != 0) {
    store_shifted_tile(tile, carry);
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
  if (has_partial) store_clipped(target_origin(), partial_chunk, 0, source_end(), partial);
}
