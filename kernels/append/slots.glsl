// How many slots an input claims, and how it fills them.
const bool ONE_SLOT = PER_ITEM == 1;

uint slots_of(uint value) {
  if (value >= 2 * args.keep_below) return 0;
  return VARYING != 0 ? 1 + value % PER_ITEM : PER_ITEM;
}

// A value that no test keeps stands in for the inputs past the end.
const uint NO_INPUT = ~0u;

uint input_at(uint index) {
  uint value = NO_INPUT;
  if (index < args.size) value = InWords(args.source).at[index];
  return value;
}

void fill_slots(uint first, uint slots, uint value) {
  if (ONE_SLOT) {
    if (slots > 0 && first < args.capacity) Words(args.target).at[first] = value;
  } else {
    const uint end = min(first + slots, args.capacity);
    for (uint slot = first; slot < end; ++slot) Words(args.target).at[slot] = value;
  }
}
