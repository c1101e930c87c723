// Writes a ranked tile out. It passes through shared memory, so that adjacent threads write adjacent
// keys, and does so in rounds of ROUND_ROWS, so that several groups fit on a multiprocessor.
#include "sort/rank.glsl"

const uint ROUND_SIZE = ROUND_ROWS * GROUP_SIZE;

// For each digit: what to add to a key's rank, to get its index in the target.
shared uint s_offsets[RADIX];

struct Arrays {
  uvec2 keys;
  uvec2 payloads;
};

#if PAYLOAD_WORDS
#define ARRAYS(keys, payloads) Arrays(args.keys, args.payloads)
Payload tile_payloads[ROWS];
#else
#define ARRAYS(keys, payloads) Arrays(args.keys, uvec2(0))
#endif

void load_payloads(Arrays from, uint tile) {
#if PAYLOAD_WORDS
  InPayloads source = InPayloads(address_of(from.payloads, int(tile * TILE_SIZE + index_of(0)), 4 * PAYLOAD_WORDS));
  if (tile_size == TILE_SIZE) {
    [[unroll]] for (uint row = 0; row < ROWS; ++row) tile_payloads[row] = source.at[row * GB_LANES];
  } else {
    [[unroll]] for (uint row = 0; row < ROWS; ++row) {
      tile_payloads[row] = Payload(0);
      if (is_loaded(row)) tile_payloads[row] = source.at[row * GB_LANES];
    }
  }
#endif
}

// Each word of a key or a payload has a plane of ROUND_SIZE to itself.
void stage(uint slot, uint plane, uvec2 words, uint count) {
  s_words[plane * ROUND_SIZE + slot] = words.x;
  if (count > 1) s_words[(plane + count - 1) * ROUND_SIZE + slot] = words.y;
}

uvec2 staged(uint slot, uint plane, uint count) {
  return uvec2(s_words[plane * ROUND_SIZE + slot], s_words[(plane + count - 1) * ROUND_SIZE + slot]);
}

// Stages the keys with the ROUND_SIZE ranks from `first`.
void stage_round(uint first) {
  [[unroll]] for (uint row = 0; row < ROWS; ++row) {
    // Unpacked before the subtraction, the slots would be moved out of the loop and fill the registers.
    const uint slots = tile_slots[row / 2];
    const uint slot = row % 2 == 0 ? slots - first & 0xFFFF : slots - (first << 16) >> 16;
    if (ROUND_ROWS >= ROWS || slot < ROUND_SIZE) {
      stage(slot, 0, uvec2(tile_keys[row]), KEY_WORDS);
#if PAYLOAD_WORDS
      stage(slot, KEY_WORDS, uvec2(tile_payloads[row]), PAYLOAD_WORDS);
#endif
    }
  }
}

// Its barrier frees the shared memory for the next round.
void write_round(Arrays to, uint place, uint first) {
  Key keys[ROUND_ROWS];
  Payload payloads[ROUND_ROWS];
  uint indices[ROUND_ROWS];
  [[unroll]] for (uint row = 0; row < ROUND_ROWS; ++row) {
    const uint rank = first + row * GROUP_SIZE + gb_thread();
    const uint slot = spread(rank) - first;
    keys[row] = Key(staged(slot, 0, KEY_WORDS));
    if (PAYLOAD_WORDS > 0) payloads[row] = Payload(staged(slot, KEY_WORDS, PAYLOAD_WORDS));
    indices[row] = s_offsets[digit_of(keys[row], place)] + rank;
  }
  barrier();
  [[unroll]] for (uint row = 0; row < ROUND_ROWS; ++row) {
    const bool is_within = int(row * GROUP_SIZE) < int(tile_size - first - gb_thread());
    if (is_within) OutKeys(to.keys).at[indices[row]] = keys[row];
#if PAYLOAD_WORDS
    if (is_within) OutPayloads(to.payloads).at[indices[row]] = payloads[row];
#endif
  }
}

// The barrier waits for the last reads of the counters.
void stage_first_round() {
  barrier();
  stage_round(0);
}

// A barrier must come first, to complete the first round and s_offsets.
void write_tile(Arrays to, uint place) {
  for (uint first = 0;;) {
    write_round(to, place, first);
    first += ROUND_SIZE;
    if (ROUND_ROWS >= ROWS || first >= tile_size) break;
    stage_round(first);
    barrier();
  }
}
