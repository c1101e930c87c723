// What the first pass of the radix sort finds out for the others. Sets of places are masks.
#include "sort/digits.glsl"

#define CENSUS_MEMBERS \
  uint differing_places; /* in which not all keys agree */ \
  uint top_places;       /* the highest of those, if they nearly settle the order; or else none */ \
  uint has_long_tie;     /* they did not after all */ \
  uint unused[29];       /* the rest of a cache line */ \
  uint digit_counts[];   /* RADIX for each place */
layout(buffer_reference, buffer_reference_align = 16) buffer Census { CENSUS_MEMBERS };
layout(buffer_reference, buffer_reference_align = 16) restrict readonly buffer InCensus { CENSUS_MEMBERS };

// A mask of a key's bits, from a place up.
Key bits_from_place(uint place) {
  const int bit = int(first_bit_of(place));
  return Key(uvec2(mix(0u, ~0u << bit % 32, bit < 32), ~0u << max(bit - 32, 0)));
}
