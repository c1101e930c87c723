// A group folds each segment, which is simple, and slow where their lengths differ.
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
    BENCH_TYPE total = fold_identity();
    for (uint i = offsets[segment] + gb_thread(); i < offsets[segment + 1]; i += GROUP) {
      total = fold_combine(total, source[i]);
    }
    total = fold_group_reduce(total);
    if (gb_thread() == 0) target[segment] = total;
  }
}
