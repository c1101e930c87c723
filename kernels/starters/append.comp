// Packs the kept inputs, with one atomic for each group. The config zeroes the total before each
// run. Values past the capacity are counted, not written.
#version 460
layout(local_size_x = GROUP) in;

layout(binding = 0) readonly buffer Source { uint source[]; };
layout(binding = 1) writeonly buffer Target { uint target[]; };
layout(binding = 2) buffer Total { uint total; };
layout(push_constant) uniform Numbers {
  uint size; uint groups; uint run; uint capacity; uint keep_below;
};

#define GB_COUNTER_NAME kept
#define GB_COUNTER(index) total
#include <gpubench/counter.glsl>

void main() {
  const uint index = gl_WorkGroupID.x * GROUP + gb_thread();
  const uint value = index < size ? source[index] : 0;
  const bool keeps = index < size && value >> 1 < keep_below;
  uint in_group;
  const uint slot = kept_group_reserve_one(0, keeps, in_group);
  if (keeps && slot < capacity) target[slot] = value;
}
