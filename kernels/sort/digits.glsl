// Cuts keys into digits of DIGIT_BITS. Place 0 is the least significant.
#include "sort/keys.glsl"

const uint RADIX = 1u << DIGIT_BITS;

uint first_bit_of(uint place) { return (WHOLE_KEYS != 0 ? 0 : args.begin_bit) + place * DIGIT_BITS; }

uint digit_of(Key key, uint place) { return bits_from(sort_key(key), first_bit_of(place)) % RADIX; }
