// A thread for each item reserves the item's range with one atomic, then writes its pairs.
// The config zeroes the total before each run. Pairs past the capacity are counted, not written.
#version 460
layout(local_size_x = GROUP) in;

layout(binding = 0) readonly buffer Counts { uint counts[]; };
layout(binding = 1) writeonly buffer Pairs { uvec2 pairs[]; };
layout(binding = 2) buffer Total { uint total; };
layout(push_constant) uniform Numbers { uint size; uint groups; uint run; uint capacity; };

void main() {
  const uint item = gl_GlobalInvocationID.x;
  if (item >= size) return;
  const uint count = counts[item];
  const uint first = atomicAdd(total, count);
  for (uint index = 0; index < count; ++index) {
    if (first + index < capacity) pairs[first + index] = uvec2(item, index);
  }
}
