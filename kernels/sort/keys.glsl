// Keys and payloads as words, and the order of keys. The plan's Key and Payload are uint or uvec2, so
// no type needs a feature of the device. Only the bits from args.begin_bit up to args.end_bit count.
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

uint word_below(uint bit) { return bit >= 32 ? ~0u : (1u << bit) - 1; }

#if KEY_WORDS == 1
#define KeyFlags bool
const Key SIGN_BIT = 1u << 31;
uint top_word(Key key) { return key; }
bool is_less(Key a, Key b) { return a < b; }
uint bits_from(Key key, uint bit) { return key >> bit; }
Key bits_below(uint bit) { return word_below(bit); }
#else
#define KeyFlags bvec2
const Key SIGN_BIT = uvec2(0, 1u << 31);
uint top_word(Key key) { return key.y; }
bool is_less(Key a, Key b) { return mix(a.y < b.y, a.x < b.x, a.y == b.y); }
uint bits_from(Key key, uint bit) {
  return (bit < 32 ? key.x : key.y) >> bit % 32 | (bit < 32 ? key.y : 0) << 1 << 31 - bit % 32;
}
Key bits_below(uint bit) {
  return uvec2(word_below(bit), word_below(max(bit, 32) - 32));
}
#endif

// The key as an unsigned number that grows along the sorted output. The two zeros become one.
Key ordered(Key key) {
#if FLOAT_KEYS
  key = mix(key ^ (Key(int(top_word(key)) >> 31) | SIGN_BIT), SIGN_BIT, KeyFlags(key == SIGN_BIT));
#elif SIGNED_KEYS
  key ^= SIGN_BIT;
#endif
  return DESCENDING != 0 ? ~key : key;
}

// What keys are compared by.
Key sort_key(Key key) {
  return WHOLE_KEYS != 0 ? ordered(key)
                         : ordered(key) & bits_below(args.end_bit) & ~bits_below(args.begin_bit);
}
