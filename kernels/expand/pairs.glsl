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

// The slots that lie before this one in its cache line.
uint lead_of(uint slot) { return (ELEMENTS_BEFORE(args.target, 8) + slot) % (LINE_BYTES / 8); }

// Writes whichever of two pairs lie among so many from `first_slot`. The first of them, at `position`,
// must have an aligned address, and may be before those.
void write_two_pairs(uint first_slot, uint position, uint pairs, uvec2 first, uvec2 second) {
  const uint slot = first_slot + position;
  const bool has_first = position < pairs;
  const bool has_second = position + 1 < pairs;
  if (has_first && has_second) {
    OutQuads(LINE_OF(args.target)).at[(ELEMENTS_BEFORE(args.target, 8) + slot) / 2] = uvec4(first, second);
  } else if (has_first || has_second) {
    write_pair(has_first ? slot : slot + 1, has_first ? first : second);
  }
}
