// The pass that an append's dispatch arguments launch. Each group notes how many outputs are its
// own, so the host can see that exactly the right groups ran, and ran after the total was final.
#version 460
#include "dispatch/kernel.glsl"

void main() {
  const uint group = gl_WorkGroupID.x;
  if (gb_thread() != 0 || group >= args.most_groups) return;
  Words(args.visits).at[group] = min(Words(args.total).at[0] - group * GROUPS_OF, GROUPS_OF);
}
