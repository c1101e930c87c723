// How many slots an input claims, and how it fills them. An input's key is the word that is tested:
// its flag with BY_FLAGS, or else its value.
#include "dispatch/sizes.glsl"

const bool ONE_SLOT = PER_ITEM == 1;

// NO_KEY stands in for the inputs past the end, and is never kept.
#if BY_FLAGS
#define KEYS args.flags
const uint NO_KEY = 0;
bool is_kept(uint key) { return key != 0; }
#else
#define KEYS args.source
const uint NO_KEY = ~0u;
bool is_kept(uint key) { return key < 2 * args.keep_below; }
#endif

uint slots_of(uint key) {
  if (!is_kept(key)) return 0;
  return VARYING != 0 ? 1 + key % PER_ITEM : PER_ITEM;
}

uint input_at(uvec2 inputs, uint index) {
  uint word = NO_KEY;
  if (index < input_size) word = InWords(inputs).at[index];
  return word;
}

void fill_slots(uint first, uint slots, uint value) {
  if (ONE_SLOT) {
    if (slots > 0 && first < args.capacity) Words(args.target).at[first] = value;
  } else {
    const uint end = min(first + slots, args.capacity);
    for (uint slot = first; slot < end; ++slot) Words(args.target).at[slot] = value;
  }
}
