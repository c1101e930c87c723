// Cuts keys into digits of DIGIT_BITS. Place 0 is the least significant.
#include "sort/keys.glsl"

const uint RADIX = 1u << DIGIT_BITS;

uint first_bit_of(uint place) { return (WHOLE_KEYS != 0 ? 0 : args.begin_bit) + place * DIGIT_BITS; }

uint digit_of(Key key, uint place) {
  const uint bit = first_bit_of(place);
  const uint width = WHOLE_KEYS != 0 ? DIGIT_BITS : min(args.end_bit - bit, DIGIT_BITS);
  return bits_from(ordered(key), bit) & (1u << width) - 1;
}
