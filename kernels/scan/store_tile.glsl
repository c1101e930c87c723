// Stores the results of a tile that scan/tile.glsl holds.

// Defined by the kernel: this lane's results in the subgroup's next row, in the order of memory.
Chunk finish_row(uint row, inout VALUE carry);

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

// The positions of the subgroup's part of the tile, as far as they lie in the source.
uvec2 part_bounds(uint tile) {
  const uint lowest = in_memory(chunk_of(tile, 0) - gb_lane() + BACKWARD * (ROWS * GB_LANES - 1));
  const ivec2 part = ivec2((lowest + uvec2(0, ROWS * GB_LANES)) * CHUNK_SIZE);
  return uvec2(clamp(part, int(source_begin()), int(source_end())));
}

// Where the target is shifted, each lane fills an aligned chunk with the help of the lane before it, and the
// part spills into one more row. Stores of single elements would take nearly three times as long.
void store_rows(uint tile, VALUE carry, bool is_shifted) {
  const uvec2 origin = is_shifted ? uvec2(target_origin().x & ~15u, target_origin().y) : target_origin();
  const uvec2 own = is_shifted ? part_bounds(tile) + target_shift() : uvec2(source_begin(), source_end());
  const uint raised = is_shifted ? BACKWARD : 0;
  OutChunks target = OutChunks(address_of(lowest_row(origin, tile), int(raised), CHUNK_BYTES));
  const uint first_whole = divide_up(own.x, CHUNK_SIZE);
  const uint whole_chunks = max(own.y / CHUNK_SIZE, first_whole) - first_whole;
  // A partial chunk outside the first rows is set aside, which keeps the code short and free of branches.
  const uint partial_chunk = own[1 - ANY_ALIGNMENT * BACKWARD] / CHUNK_SIZE;
  bool has_partial = false;
  Chunk partial = Chunk(0);
  Chunk above = Chunk(0);
  [[unroll]] for (uint row = 0; row < ROWS + uint(is_shifted); ++row) {
    const uint chunk = in_memory(chunk_of(tile, row)) + raised;
    Chunk values = row < ROWS ? finish_row(row, carry) : above;
    if (is_shifted) {
      const Chunk earlier = gb_read_lane(gb_lane() == GB_LANES - 1 ? above : values, (gb_lane() - 1) % GB_LANES);
      above = values;
      values = join_chunks(earlier, values, target_shift());
    }
    if (ANY_ALIGNMENT != 0 && row * GB_LANES <= CHUNKS_PER_LINE) {
      store_clipped(origin, chunk, own.x, own.y, values);
      continue;
    }
    if (row < ROWS && chunk - first_whole < whole_chunks) target.at[above_lowest(row)] = values;
    if (row == 0 || chunk == partial_chunk) partial = values;
    has_partial = has_partial || chunk == partial_chunk;
  }
  if (has_partial) store_clipped(origin, partial_chunk, own.x, own.y, partial);
}

// `carry` is everything that precedes this subgroup's part of the tile.
void store_scanned_tile(uint tile, VALUE carry) {
#if ANY_ALIGNMENT
  if (target_shift() != 0) {
    store_rows(tile, carry, true);
    return;
  }
#endif
  store_rows(tile, carry, false);
}
