// What every expansion reads and writes.
layout(buffer_reference, buffer_reference_align = 8) restrict writeonly buffer Pairs { uvec2 at[]; };

uint count_of(uint item) {
  uint count = 0;
  if (item < args.items) count = InWords(args.counts).at[item];
  return count;
}

void write_pair(uint slot, uvec2 pair) {
  if (slot < args.capacity) Pairs(args.pairs).at[slot] = pair;
}
