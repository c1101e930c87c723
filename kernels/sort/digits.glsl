// Cuts keys into digits of DIGIT_BITS. Place 0 is the least significant.
#ifndef DIGITS_GLSL
#define DIGITS_GLSL
#include "sort/keys.glsl"

const uint RADIX = 1u << DIGIT_BITS;

uint first_bit_of(uint place) { return (WHOLE_KEYS != 0 ? 0 : args.begin_bit) + place * DIGIT_BITS; }

uint digit_in(Key ordered_key, uint place) {
  const uint bit = first_bit_of(place);
  return bits_from(ordered_key, bit) & (WHOLE_KEYS != 0 ? RADIX - 1 : bits_from(counted_bits(), bit) % RADIX);
}

uint digit_of(Key key, uint place) { return digit_in(ordered(key), place); }

#endif
