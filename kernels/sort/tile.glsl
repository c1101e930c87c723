// A tile of a radix sort's pass, held in registers, and the counts of its digit at one place. Each
// subgroup owns a contiguous part, in rows of one key a lane. Thread d looks after digit d.
#extension GL_KHR_memory_scope_semantics : require
#include "sort/digits.glsl"
#include <gpubench/sum.glsl>

const uint ROWS = ITEMS_PER_THREAD;
const uint TILE_SIZE = GROUP_SIZE * ROWS;
const uint SUBGROUPS = GROUP_SIZE / GB_LANES;

// Fills the last tile, and stays at its end.
const Key PADDING = (FLOAT_KEYS != 0 && DESCENDING != 0 ? Key(~0u) : Key(DESCENDING != 0 ? 0u : ~0u) ^
                     (FLOAT_KEYS + SIGNED_KEYS != 0 ? SIGN_BIT : Key(0)));

// First a counter for each subgroup and digit: the number of such keys, and then the rank of the first.
// In the end, the tile passes through here on its way out.
shared uint s_words[max(SUBGROUPS * RADIX, ROUND_ROWS * GROUP_SIZE * (KEY_WORDS + PAYLOAD_WORDS))];

Key tile_keys[ROWS];
uint tile_size;  // without the padding

bool has_digit() { return RADIX == GROUP_SIZE || gb_thread() < RADIX; }
uint index_of(uint row) { return (gb_subgroup() * ROWS + row) * GB_LANES + gb_lane(); }
uint counter_of(uint digit) { return gb_subgroup() * RADIX + digit; }
bool is_loaded(uint row) { return int(row * GB_LANES) < int(tile_size - index_of(0)); }

void load_keys(uvec2 keys, uint tile) {
  tile_size = uint(clamp(int(input_size - tile * TILE_SIZE), 0, int(TILE_SIZE)));
  InKeys source = InKeys(address_of(keys, int(tile * TILE_SIZE + index_of(0)), 4 * KEY_WORDS));
  if (tile_size == TILE_SIZE) {
    [[unroll]] for (uint row = 0; row < ROWS; ++row) tile_keys[row] = source.at[row * GB_LANES];
  } else {
    [[unroll]] for (uint row = 0; row < ROWS; ++row) {
      tile_keys[row] = PADDING;
      if (is_loaded(row)) tile_keys[row] = source.at[row * GB_LANES];
    }
  }
}

// Several lanes may store the same.
void set_counter(uint digit, uint word) { atomicStore(s_words[counter_of(digit)], word, gl_ScopeWorkgroup, 0, 0); }

// A counter holds its own index above its count, so that a key need not work that out again.
void clear_counters() {
  gb_subgroup_barrier();
  [[unroll]] for (uint turn = 0; turn < (RADIX + GB_LANES - 1) / GB_LANES; ++turn) {
    const uint digit = turn * GB_LANES + gb_lane() % RADIX;
    set_counter(digit, counter_of(digit) << 16);
  }
  gb_subgroup_barrier();
}

uint count_in(uint subgroup) { return s_words[subgroup * RADIX + gb_thread()] & 0xFFFF; }

// Returns how many keys have this thread's digit, the padding among them. It starts on a barrier.
uint sum_counters() {
  barrier();
  uint count = 0;
  if (has_digit()) {
    [[unroll]] for (uint i = 0; i < SUBGROUPS; ++i) count += count_in(i);
  }
  return count;
}
