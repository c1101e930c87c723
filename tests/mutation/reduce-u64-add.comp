// A 64-bit sum from 32-bit halves and atomics, which pass their own carries on.
#version 460
layout(local_size_x = 64) in;

layout(binding = 0) readonly buffer Source { uint halves[]; };
layout(binding = 1) buffer Target { uint low_total; uint high_total; };
layout(push_constant) uniform Numbers { uint size; uint groups; };

void main() {
  uint low = 0;
  uint high = 0;
  for (uint i = gl_GlobalInvocationID.x; i < size; i += groups * 64) {
    const uint before = low;
    low += halves[2 * i];
    high += halves[2 * i + 1] + uint(low < before);
  }
  const uint earlier = atomicAdd(low_total, low);
  atomicAdd(high_total, high + uint(earlier + low < earlier));
}
