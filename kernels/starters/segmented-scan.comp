// A thread scans each segment, which is simple, and slow where their lengths differ.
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
  const uint segment = gl_GlobalInvocationID.x;
  if (segment >= segments) return;
  BENCH_TYPE total = fold_identity();
  for (uint i = offsets[segment]; i < offsets[segment + 1]; ++i) {
    const BENCH_TYPE before = total;
    total = fold_combine(total, source[i]);
    target[i] = BENCH_EXCLUSIVE != 0 ? before : total;
  }
}
