// Zeroes the counters that a classic variant's atomics start from. A dispatch is several
// microseconds cheaper than vkCmdFillBuffer and the transfer barrier that it needs.
#version 460
#include "dispatch/kernel.glsl"

void main() {
  if (gb_thread() != 0) return;
  Words(args.total).at[0] = 0;
#ifdef CLEAR_CURSOR
  Words(args.cursor).at[0] = 0;
#endif
#ifdef GROUPS_OF
  [[unroll]] for (uint axis = 0; axis < 3; ++axis) Words(args.dispatch).at[axis] = min(axis, 1);
#endif
}
