// Follows the tiled append's 32-bit atomics: reports their total, and zeroes the cursor for the next
// run.
#version 460
#include "dispatch/kernel.glsl"
#include "append/total.glsl"

void main() {
  if (gb_thread() != 0) return;
  report_total(Words(args.cursor).at[0]);
  Words(args.cursor).at[0] = 0;
}
