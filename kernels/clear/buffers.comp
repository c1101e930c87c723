// Zeroes some buffers, all in one pass. The plan's ZERO_ALL calls `zero`
// for each, and launches a thread for every four words of the largest. There are no barriers.
#version 460
#include "dispatch/kernel.glsl"

void zero(uvec2 target, uint words) {
  [[unroll]] for (uint row = 0; row < 4; ++row) {
    const uint index = (group_index() * 4 + row) * GROUP_SIZE + gb_thread();
    if (index < words) Words(target).at[index] = 0;
  }
}

void main() { ZERO_ALL }
