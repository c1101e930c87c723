// Repeats a scan across the group. The last repeat is what is checked; to time the scan fairly,
// each must wait for the one before. Threads that take no part bring the identity and write nothing.
#version 460
layout(local_size_x = BENCH_GROUP_SIZE) in;

#define GB_NAME fold
#define GB_TYPE BENCH_TYPE
#define GB_OP BENCH_OP
#include <gpubench/scan.glsl>

layout(binding = 0) readonly buffer Source { BENCH_TYPE source[]; };
layout(binding = 1) writeonly buffer Target { BENCH_TYPE target[]; };
layout(binding = 2) readonly buffer Mask { uint mask[]; };
layout(push_constant) uniform Numbers { uint size; uint repeats; uint zero; };

void main() {
  const uint thread = gl_WorkGroupID.x * BENCH_GROUP_SIZE + gb_thread();
  const bool takes_part = thread < size && mask[thread] != 0;
  BENCH_TYPE value = takes_part ? source[thread] : fold_identity();
  BENCH_TYPE result = value;
  for (uint repeat = 0; repeat < repeats; ++repeat) {
    gb_from_bits(gb_to_bits(value) ^ (gb_to_bits(result) & zero), value);
    BENCH_TYPE total;
    result = fold_group_exclusive(value, total);
    if (BENCH_EXCLUSIVE == 0) result = fold_combine(result, value);
  }
  if (takes_part) target[thread] = result;
}
