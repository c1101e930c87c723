// Finds two things that a driver may not say: how many steps a loop really runs, and whether every
// lane of every subgroup that it reports is there. Assumes that the findings start at zero.
#version 460
#include "dispatch/kernel.glsl"

void main() {
  if (gb_ballot_count(gb_ballot(true)) == GB_LANES && gb_thread() < GROUP_SIZE) {
    Words(args.findings).at[1 + gb_thread()] = 1;
  }
  uint state = 0;
  uint steps = 0;
  for (; steps < args.steps + (state & args.zero); ++steps) state = state * 5 + 1;
  if (gl_LocalInvocationIndex == 0) Words(args.findings).at[0] = steps;
}
