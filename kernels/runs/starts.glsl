// Finds where runs start in a tile, which is laid out as in scan/tile.glsl. A thread holds its keys,
// and a bit for each. Places count from the start of the tile.
const uint TILE_SIZE = TILE_CHUNKS * CHUNK_SIZE;
const uint ROW_SIZE = GB_LANES * CHUNK_SIZE;
const uint START_WORDS = (ITEMS_PER_THREAD + 31) / 32;

uvec4 key_rows[ROWS];
uint key_before;  // the subgroup's first
uint own_starts[START_WORDS];

uint starts_in(uint row) {
  const uint item = row * CHUNK_SIZE;
  return own_starts[item / 32] >> item % 32 & (1u << CHUNK_SIZE) - 1;
}

// It wraps for a place before the input.
uint element_at(uint tile, uint place) { return tile * TILE_SIZE + place - source_begin(); }

uint subgroup_place() { return gb_subgroup() * ROWS * ROW_SIZE; }

// Of the thread's keys, in the order of their bits.
uint place_of(uint item) { return chunk_of(0, item / CHUNK_SIZE) * CHUNK_SIZE + item % CHUNK_SIZE; }

bool is_inner(uint tile) { return tile > 0 && (tile + 1) * TILE_SIZE <= source_end(); }

void load_keys(uint tile) {
  const uint before = element_at(tile, subgroup_place()) - 1;
  key_before = 0;
  if (before < input_size) key_before = key_at(before);
  const uint first = element_at(tile, place_of(0));
  const uvec2 keys = address_of(KEYS, int(first), 4);
  // Chunks are aligned for the values, and perhaps not for the keys.
  if (FOLDS * ANY_ALIGNMENT != 0 && (!is_inner(tile) || (KEYS.x / 4 - source_begin()) % CHUNK_SIZE != 0)) {
    [[unroll]] for (uint item = 0; item < ITEMS_PER_THREAD; ++item) {
      const uint distance = item / CHUNK_SIZE * ROW_SIZE + item % CHUNK_SIZE;
      uint key = 0;
      if (first + distance < input_size) key = InWords(keys).at[distance];
      key_rows[item / CHUNK_SIZE][item % CHUNK_SIZE] = key;
    }
  } else {
    const int chunks_left = int(chunk_count() - chunk_of(tile, 0));
    [[unroll]] for (uint row = 0; row < ROWS; ++row) {
      key_rows[row] = uvec4(0);
      if (int(row * GB_LANES) < chunks_left) key_rows[row] = InQuads(keys).at[row * GB_LANES];
    }
  }
}

uint key_before_chunk(uint row) {
  const uint above = row == 0 ? key_before : key_rows[max(row, 1) - 1][CHUNK_SIZE - 1];
  const uint offered = mix(key_rows[row][CHUNK_SIZE - 1], above, gb_lane() == GB_LANES - 1);
  return gb_read_lane(offered, (gb_lane() - 1) % GB_LANES);
}

// In a word of own_starts, the bits of the keys that lie before a position.
uint bits_before(uint tile, uint position, uint word) {
  const uint beyond = max(int(position - tile * TILE_SIZE - place_of(32 * word)), 0);
  const uint items = beyond / ROW_SIZE * CHUNK_SIZE + min(beyond % ROW_SIZE, CHUNK_SIZE);
  const uint most = min(ITEMS_PER_THREAD - 32 * word, 32);
  return mix(~0u >> 32 - most, (1u << items % 32) - 1, items < most);
}

void mark_starts(uint tile) {
  [[unroll]] for (uint word = 0; word < START_WORDS; ++word) own_starts[word] = 0;
  [[unroll]] for (uint row = 0; row < ROWS; ++row) {
    uint previous = key_before_chunk(row);
    [[unroll]] for (uint i = 0; i < CHUNK_SIZE; ++i) {
      const uint item = row * CHUNK_SIZE + i;
      const uint bits = own_starts[item / 32];
      own_starts[item / 32] = mix(bits, bits | 1u << item % 32, key_rows[row][i] != previous);
      previous = key_rows[row][i];
    }
  }
  if (is_inner(tile)) return;
  // A run starts at each end of the input, and none outside it.
  [[unroll]] for (uint word = 0; word < START_WORDS; ++word) {
    const uint within = bits_before(tile, source_end() + 1, word) & ~bits_before(tile, source_begin(), word);
    const uint ends = bits_before(tile, source_begin() + 1, word) | ~bits_before(tile, source_end(), word);
    own_starts[word] = (own_starts[word] | ends) & within;
  }
}

uint own_start_count() {
  uint count = 0;
  [[unroll]] for (uint word = 0; word < START_WORDS; ++word) count += bitCount(own_starts[word]);
  return count;
}

// Or the subgroup's first place, if the thread has none.
uint last_own_start() {
  uint place = subgroup_place();
  [[unroll]] for (uint word = 0; word < START_WORDS; ++word) {
    place = mix(place_of(32 * word + findMSB(own_starts[word])), place, own_starts[word] == 0);
  }
  return place;
}
