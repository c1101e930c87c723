// Adds a hash of a buffer and its guard bands to one word of `sums`. Each word counts with its place,
// except in the free range, which counts in such a way that all right outputs give the same sum.
// It uses none of the library's scans, which it helps to check. Threads share only the atomic.
#version 460
#include "dispatch/kernel.glsl"

#if IS_ALIGNED
#define Quads InQuads
#else
#define Quads InLooseQuads
#endif

// The values of Leeway.
const uint ORDER_OF_WORDS = 1;
const uint ORDER_OF_PAIRS = 2;
const uint ORDER_OF_REPEATS = 3;
const uint ROUNDING_32 = 4;
const uint ROUNDING_64 = 5;

// One to one, so that a single wrong word always changes the sum.
uint scramble(uint word) {
  word = (word ^ word >> 16) * 0x2C1B3C6Du;
  word = (word ^ word >> 13) * 0x85EBCA77u;
  return word ^ word >> 16;
}

// Floats are compared as integers, which needs no 64-bit type and treats NaN as out of bounds.
// `bits` holds the low word, then the high one.
uvec2 float_key(uvec2 bits) { return int(bits.y) < 0 ? ~bits : uvec2(bits.x, bits.y | 1u << 31); }

bool is_at_most(uvec2 a, uvec2 b) { return a.y < b.y || (a.y == b.y && a.x <= b.x); }

uvec2 key_at(uvec2 floats, uint index) {
  if (LEEWAY == ROUNDING_32) return float_key(uvec2(0, InWords(floats).at[index]));
  return float_key(uvec2(InWords(floats).at[index & ~1u], InWords(floats).at[index | 1]));
}

// `index` counts words from the start of the contents, and wraps in the guard band before them.
uint hash_word(uint word, uint partner, uint index, bool is_free) {
  const uint placed = scramble(word + index * 0x9E3779B1u);
  if (!is_free) return placed;
  if (LEEWAY == ORDER_OF_WORDS) return scramble(word);
  if (LEEWAY == ORDER_OF_PAIRS) return index % 2 == 0 ? scramble(scramble(word) + partner) : 0;
  if (LEEWAY == ORDER_OF_REPEATS) {
    const bool repeats = index > 0 && InWords(args.contents).at[index - 1] == word;
    return scramble(word) * (repeats ? 3 : 1);
  }
  if (LEEWAY < ROUNDING_32) return placed;
  const uvec2 key = key_at(args.contents, index);
  return is_at_most(key_at(args.low, index), key) && is_at_most(key, key_at(args.high, index))
             ? 0
             : placed;
}

void main() {
  Quads quads = Quads(address_of(args.contents, -int(args.guard_quads), 16));
  uint sum = 0;
  for (uint quad = global_thread(); quad < args.quads; quad += args.group_count * GROUP_SIZE) {
    const uvec4 words = quads.at[quad];
    const uint content_quad = quad - args.guard_quads;
    const bool may_be_free = content_quad < divide_up(args.free_words, 4);
    [[unroll]] for (uint i = 0; i < 4; ++i) {
      const uint index = 4 * content_quad + i;
      sum += hash_word(words[i], words[i ^ 1], index, may_be_free && index < args.free_words);
    }
  }
  atomicAdd(Words(args.sums).at[args.port], sum);
}
