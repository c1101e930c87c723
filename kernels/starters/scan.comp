// A scan in three passes: the total of each tile, a scan of those totals, then each tile again,
// starting from what precedes it. The BENCH_ macros follow the workload's type, op and mode.
#version 460
layout(local_size_x = GROUP) in;

#define GB_NAME fold
#define GB_TYPE BENCH_TYPE
#define GB_OP BENCH_OP
#include <gpubench/scan.glsl>

layout(binding = 0) readonly buffer Source { BENCH_TYPE source[]; };
layout(binding = 1) writeonly buffer Target { BENCH_TYPE target[]; };
layout(binding = 8) buffer Totals { BENCH_TYPE totals[]; };
layout(push_constant) uniform Numbers { uint size; };

void main() {
  BENCH_TYPE total;
#if PASS == 2
  const uint tiles = (size + GROUP - 1) / GROUP;
  BENCH_TYPE carry = fold_identity();
  for (uint first = 0; first < tiles; first += GROUP) {
    const uint tile = first + gb_thread();
    const BENCH_TYPE before = fold_group_exclusive(tile < tiles ? totals[tile] : fold_identity(), total);
    if (tile < tiles) totals[tile] = fold_combine(carry, before);
    carry = fold_combine(carry, total);
  }
#else
  const uint tile = gl_WorkGroupID.x;
  const uint position = tile * GROUP + gb_thread();
  const uint index = BENCH_BACKWARD != 0 ? size - 1 - position : position;
  const BENCH_TYPE value = position < size ? source[index] : fold_identity();
#if PASS == 1
  total = fold_group_reduce(value);
  if (gb_thread() == 0) totals[tile] = total;
#else
  const BENCH_TYPE before = fold_combine(totals[tile], fold_group_exclusive(value, total));
  if (position < size) target[index] = BENCH_EXCLUSIVE != 0 ? before : fold_combine(before, value);
#endif
#endif
}
