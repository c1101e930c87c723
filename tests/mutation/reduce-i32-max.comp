// A maximum by striding threads, a tree in shared memory and an atomic for each group.
#version 460
layout(local_size_x = 64) in;

layout(binding = 0) readonly buffer Source { int source[]; };
layout(binding = 1) buffer Target { int target; };
layout(push_constant) uniform Numbers { uint size; uint groups; };

#define IDENTITY int(0x80000000u)
shared int s_best[64];

void main() {
#if PASS == 1
  target = IDENTITY;
#else
  const uint thread = gl_LocalInvocationID.x;
  int best = IDENTITY;
  for (uint i = gl_GlobalInvocationID.x; i < size; i += groups * 64) best = max(best, source[i]);
  s_best[thread] = best;
  barrier();
  for (uint reach = 32; reach > 0; reach /= 2) {
    if (thread < reach) s_best[thread] = max(s_best[thread], s_best[thread + reach]);
    barrier();
  }
  if (thread == 0) atomicMax(target, s_best[0]);
#endif
}
