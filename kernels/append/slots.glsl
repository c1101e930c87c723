// How many slots an input claims, and how it fills them. An input's key is the word that is tested:
// its flag with BY_FLAGS, or else its value.
#include "dispatch/sizes.glsl"

const bool ONE_SLOT = PER_ITEM == 1;

// NO_KEY stands in for the inputs past the end, and is never kept.
#if BY_FLAGS
#define KEYS args.flags
const uint NO_KEY = 0;
uint key_bound = 0;
bool is_kept(uint key) { return key > key_bound; }
#else
#define KEYS args.source
const uint NO_KEY = ~0u;
uint key_bound = 2 * args.keep_below;
bool is_kept(uint key) { return key < key_bound; }
#endif

// Changes nothing, but the compiler cannot tell, and so tests each key again in place of holding
// the outcome in a register. That lets more groups run at once.
void forget_tests(uint any_count) {
  key_bound += uint(any_count == ~0u);
}

uint slots_of_kept(uint key) { return VARYING != 0 ? 1 + key % PER_ITEM : PER_ITEM; }
uint slots_of(uint key) { return mix(0u, slots_of_kept(key), is_kept(key)); }

uint input_at(uvec2 inputs, uint index) {
  uint word = NO_KEY;
  if (index < input_size) word = InWords(inputs).at[index];
  return word;
}

void fill_slots(uint first, uint slots, uint value) {
  if (ONE_SLOT) {
    if (slots > 0 && first < args.capacity) Words(args.target).at[first] = value;
  } else if (PER_ITEM <= 4) {
    const uint room = min(slots, args.capacity - min(first, args.capacity));
    Words target = Words(address_of(args.target, int(first), 4));
    [[unroll]] for (uint i = 0; i < min(PER_ITEM, 4); ++i) {
      if (i < room) target.at[i] = value;
    }
  } else {
    const uint end = min(first + slots, args.capacity);
    for (uint slot = first; slot < end; ++slot) Words(args.target).at[slot] = value;
  }
}

// The slots that lie before this one in its cache line.
uint lead_of(uint slot) { return (ELEMENTS_BEFORE(args.target, 4) + slot) % (LINE_BYTES / 4); }

// Fills whichever of four slots lie among so many from `first_slot`. The first of them, at `position`, must
// have an aligned address. Before `first_slot` a position wraps, and so fails the tests.
void fill_four_slots(uint first_slot, uint position, uint slots, uvec4 values) {
  if (position < slots && position + 3 < slots) {
    OutQuads(LINE_OF(args.target)).at[(ELEMENTS_BEFORE(args.target, 4) + first_slot + position) / 4] = values;
  } else {
    [[unroll]] for (uint i = 0; i < 4; ++i) {
      if (position + i < slots) Words(args.target).at[first_slot + position + i] = values[i];
    }
  }
}
