// What every expansion reads and writes.
#include "dispatch/sizes.glsl"

layout(buffer_reference, buffer_reference_align = 8) restrict writeonly buffer Pairs { uvec2 at[]; };

uint count_of(uint item) {
  uint count = 0;
  if (item < input_size) count = InWords(args.source).at[item];
  return count;
}

void write_pair(uint slot, uvec2 pair) {
  if (slot < args.capacity) Pairs(args.target).at[slot] = pair;
}
