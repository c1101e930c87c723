// A thread for each item reserves the item's range with one atomic, then writes its pairs in a
// loop. Assumes that the total starts at zero. Threads share nothing, so there are no barriers.
#version 460
#include "dispatch/kernel.glsl"
#include "expand/pairs.glsl"

void main() {
  const uint item = global_thread();
  if (is_spare_group() || item >= input_size) return;
  const uint count = count_of(item);
  const uint first = atomicAdd(Words(args.total).at[0], count);
  for (uint index = 0; index < count; ++index) write_pair(first + index, uvec2(item, index));
}
