// A group scans each segment, which is simple, and slow where their lengths differ.
// The BENCH_ macros follow the workload.
#version 460
layout(local_size_x = GROUP) in;

#define GB_NAME fold
#define GB_TYPE BENCH_TYPE
#define GB_OP BENCH_OP
#include <gpubench/scan.glsl>

layout(binding = 0) readonly buffer Source { BENCH_TYPE source[]; };
layout(binding = 1) writeonly buffer Target { BENCH_TYPE target[]; };
layout(binding = 2) readonly buffer Offsets { uint offsets[]; };
layout(push_constant) uniform Numbers { uint size; uint groups; uint run; uint segments; };

void main() {
  for (uint segment = gl_WorkGroupID.x; segment < segments; segment += groups) {
    const uint end = offsets[segment + 1];
    BENCH_TYPE carry = fold_identity();
    for (uint first = offsets[segment]; first < end; first += GROUP) {
      const uint i = first + gb_thread();
      const BENCH_TYPE value = i < end ? source[i] : fold_identity();
      BENCH_TYPE total;
      const BENCH_TYPE before = fold_combine(carry, fold_group_exclusive(value, total));
      if (i < end) target[i] = BENCH_EXCLUSIVE != 0 ? before : fold_combine(before, value);
      carry = fold_combine(carry, total);
    }
  }
}
