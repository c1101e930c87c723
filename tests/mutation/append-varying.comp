// Reserves from one to three slots an input in a shared counter, then the group's in the total.
#version 460
layout(local_size_x = 64) in;

layout(binding = 0) readonly buffer Source { uint source[]; };
layout(binding = 1) writeonly buffer Target { uint target[]; };
layout(binding = 2) buffer Total { uint total; };
layout(push_constant) uniform Numbers { uint size; uint groups; uint run; uint capacity; uint keep_below; };

shared uint s_count;
shared uint s_first;

void main() {
  const uint index = gl_GlobalInvocationID.x;
  if (gl_LocalInvocationID.x == 63) s_count = 0;
  barrier();
  uint value = 0;
  uint slots = 0;
  if (index < size) {
    value = source[index];
    if (value >> 1 < keep_below) slots = 1 + value % BENCH_PER_ITEM;
  }
  const uint within = atomicAdd(s_count, slots);
  barrier();
  if (gl_LocalInvocationID.x == 31) s_first = atomicAdd(total, s_count);
  barrier();
  for (uint copy = 0; copy < slots; ++copy) {
    const uint slot = s_first + within + copy;
    if (slot < capacity) target[slot] = value;
  }
}
