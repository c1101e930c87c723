// Reads args.source with wide loads, for kernels that take its keys in any order. A Key has
// KEY_WORDS words.
#include "dispatch/sizes.glsl"

// Defined by the kernel.
void take_key(Key key);

const uint QUAD_ROWS = ITEMS_PER_THREAD / 4;
const uint TILE_QUADS = GROUP_SIZE * QUAD_ROWS;
const uint KEYS_PER_QUAD = 4 / KEY_WORDS;
const uint TILE_KEYS = TILE_QUADS * KEYS_PER_QUAD;
const uint ALL_TILES = ~0u;

void take_quad(uvec4 quad) {
  [[unroll]] for (uint i = 0; i < KEYS_PER_QUAD; ++i) {
    take_key(Key(uvec2(quad[i * KEY_WORDS], quad[i * KEY_WORDS + KEY_WORDS - 1])));
  }
}

void take_key_at(uint index) {
  InWords words = InWords(address_of(args.source, int(index), 4 * KEY_WORDS));
  take_key(Key(uvec2(words.at[0], words.at[KEY_WORDS - 1])));
}

// The groups that have anything to read, of so many.
uint busy_groups(uint groups) {
  return clamp(divide_up(input_size, TILE_KEYS), 1, groups);
}

// Takes every `stride`-th tile from `first_tile` to `end_tile`. Tile 0 brings the few keys around the aligned quads.
void stream_tiles(uint first_tile, uint end_tile, uint stride) {
  const uint leading = ANY_ALIGNMENT != 0 ? min(-args.source.x % 16 / (4 * KEY_WORDS), input_size) : 0;
  const uint quads = (input_size - leading) / KEYS_PER_QUAD;
  const uvec2 origin = address_of(args.source, int(leading), 4 * KEY_WORDS);
  const uint end = end_tile == ALL_TILES ? quads : min(end_tile * TILE_QUADS, quads);
  for (uint first = first_tile * TILE_QUADS; first < end; first += stride * TILE_QUADS) {
    InQuads source = InQuads(address_of(origin, int(first + gb_thread()), 16));
    const int left = int(quads - first - gb_thread());
    uvec4 rows[QUAD_ROWS];
    [[unroll]] for (uint row = 0; row < QUAD_ROWS; ++row) {
      rows[row] = uvec4(0);
      if (int(row * GROUP_SIZE) < left) rows[row] = source.at[row * GROUP_SIZE];
    }
    [[unroll]] for (uint row = 0; row < QUAD_ROWS; ++row) {
      if (int(row * GROUP_SIZE) < left) take_quad(rows[row]);
    }
  }
  const uint index = gb_thread() + (gb_thread() < leading ? 0 : quads * KEYS_PER_QUAD);
  if (first_tile == 0 && index < input_size) take_key_at(index);
}

void stream_keys(uint group, uint groups) { stream_tiles(group, ALL_TILES, groups); }
