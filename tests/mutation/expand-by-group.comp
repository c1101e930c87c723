// A group scans its items' counts, reserves their pairs, and finds each pair's item by bisection.
#version 460
layout(local_size_x = 64) in;

layout(binding = 0) readonly buffer Counts { uint counts[]; };
layout(binding = 1) writeonly buffer Pairs { uvec2 pairs[]; };
layout(binding = 2) buffer Total { uint total; };
layout(push_constant) uniform Numbers { uint size; uint groups; uint run; uint capacity; };

#define TYPE uint
#define IDENTITY 0u
uint combine(uint a, uint b) { return a + b; }
#include "scan_group.glsl"

shared uint s_first;

void main() {
  const uint item = gl_GlobalInvocationID.x;
  const uint end = scan_group(item < size ? counts[item] : IDENTITY);
  if (gl_LocalInvocationID.x == 63) s_first = atomicAdd(total, end);
  barrier();
  for (uint pair = gl_LocalInvocationID.x; pair < s_totals[63]; pair += 64) {
    uint parent = 0;
    for (uint step = 32; step > 0; step /= 2) {
      if (s_totals[parent + step - 1] <= pair) parent += step;
    }
    const uint index = parent == 0 ? pair : pair - s_totals[parent - 1];
    const uint slot = s_first + pair;
    if (slot < capacity) pairs[slot] = uvec2(gl_WorkGroupID.x * 64 + parent, index);
  }
}
