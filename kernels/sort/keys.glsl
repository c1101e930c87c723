// Keys and payloads as words, and the order of keys. The plan's Key and Payload are uint or uvec2, so
// no type needs a feature of the device. Only the bits of the two masks in args count.
#include "dispatch/sizes.glsl"

layout(buffer_reference, buffer_reference_align = 4 * KEY_WORDS) restrict readonly buffer InKeys {
  Key at[];
};
layout(buffer_reference, buffer_reference_align = 4 * KEY_WORDS) restrict writeonly buffer OutKeys {
  Key at[];
};
#if PAYLOAD_WORDS
layout(buffer_reference, buffer_reference_align = 4 * PAYLOAD_WORDS) restrict readonly buffer InPayloads {
  Payload at[];
};
layout(buffer_reference, buffer_reference_align = 4 * PAYLOAD_WORDS) restrict writeonly buffer OutPayloads {
  Payload at[];
};
#endif

#if KEY_WORDS == 1
#define KeyFlags bool
const Key SIGN_BIT = 1u << 31;
uint top_word(Key key) { return key; }
bool is_less(Key a, Key b) { return a < b; }
uint bits_from(Key key, uint bit) { return key >> bit; }
uint lowest_bit(Key key) { return findLSB(key); }  // ~0u if there is none
#else
#define KeyFlags bvec2
const Key SIGN_BIT = uvec2(0, 1u << 31);
uint top_word(Key key) { return key.y; }
bool is_less(Key a, Key b) { return mix(a.y < b.y, a.x < b.x, a.y == b.y); }
uint lowest_bit(Key key) { return min(uint(findLSB(key.x)), uint(findLSB(key.y) | 32)); }
// With masks, because SwiftShader all but hangs compiling a comparison of `bit` with 32.
uint bits_from(Key key, uint bit) {
  const uint is_high = uint(int(bit << 26) >> 31);
  return (key.x & ~is_high | key.y & is_high) >> bit % 32 | (key.y & ~is_high) << 1 << 31 - bit % 32;
}
#endif

// The key as an unsigned number that grows along the sorted output. The two zeros become one.
Key ordered(Key key) {
  Key flipped = Key(DESCENDING != 0 ? ~0u : 0u) ^ (FLOAT_KEYS + SIGNED_KEYS != 0 ? SIGN_BIT : Key(0));
#if FLOAT_KEYS
  key = mix(key, Key(0), KeyFlags(key == SIGN_BIT));
  flipped ^= Key(int(top_word(key)) >> 31) & ~SIGN_BIT;
#endif
  return key ^ flipped;
}

Key counted_bits() { return Key(uvec2(args.low_mask, args.high_mask)); }

// What keys are compared by.
Key sort_key(Key key) { return WHOLE_KEYS != 0 ? ordered(key) : ordered(key) & counted_bits(); }
