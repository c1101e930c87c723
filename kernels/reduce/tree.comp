// Groups stride over the input, each thread folding into one value, and a halving tree in shared
// memory leaves one partial a group. The tree counts its live values, so it needs no identity.
// A barrier follows each level, whose writes and reads touch different halves.
#version 460
#include "dispatch/kernel.glsl"
#include "dispatch/sizes.glsl"
#include "fold/fold.glsl"

shared VALUE s_partials[GROUP_SIZE];

void main() {
  if (is_spare_group()) return;
  const uint thread = gb_thread();
  const uint stride = args.group_count * GROUP_SIZE;
  const uint live = clamp(int(input_size - group_index() * GROUP_SIZE), 0, GROUP_SIZE);

  if (thread < live) {
    VALUE total = InValues(args.source).at[global_thread()];
    for (uint i = global_thread() + stride; i < input_size; i += stride) {
      total = fold_combine(total, InValues(args.source).at[i]);
    }
    s_partials[thread] = total;
  }
  barrier();
  [[unroll]] for (uint width = GROUP_SIZE / 2; width > 0; width /= 2) {
    if (thread < width && thread + width < live) {
      s_partials[thread] = fold_combine(s_partials[thread], s_partials[thread + width]);
    }
    barrier();
  }
  if (thread == 0) {
    Values(args.target).at[group_index()] = live > 0 ? s_partials[0] : fold_identity();
  }
}
