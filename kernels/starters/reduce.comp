// A reduction in two passes: groups stride over the input and leave a partial each, then one group
// folds the partials. The BENCH_ macros follow the workload's type and op.
#version 460
layout(local_size_x = GROUP) in;

#define GB_NAME fold
#define GB_TYPE BENCH_TYPE
#define GB_OP BENCH_OP
#include <gpubench/scan.glsl>

layout(binding = 0) readonly buffer Source { BENCH_TYPE source[]; };
layout(binding = 1) writeonly buffer Target { BENCH_TYPE target[]; };
layout(binding = 8) buffer Partials { BENCH_TYPE partials[]; };
layout(push_constant) uniform Numbers { uint size; uint groups; };

void main() {
  BENCH_TYPE total = fold_identity();
#if PASS == 1
  for (uint i = gl_GlobalInvocationID.x; i < size; i += groups * GROUP) {
    total = fold_combine(total, source[i]);
  }
  total = fold_group_reduce(total);
  if (gb_thread() == 0) partials[gl_WorkGroupID.x] = total;
#else
  for (uint i = gb_thread(); i < PARTIALS; i += GROUP) total = fold_combine(total, partials[i]);
  total = fold_group_reduce(total);
  if (gb_thread() == 0) target[0] = total;
#endif
}
