// An inclusive float sum: scan each tile, scan the tiles' totals, then add them.
#version 460
layout(local_size_x = 64) in;

layout(binding = 0) readonly buffer Source { float source[]; };
layout(binding = 1) buffer Target { float target[]; };
layout(binding = 8) buffer Totals { float totals[]; };
layout(push_constant) uniform Numbers { uint size; };

#define TYPE float
#define IDENTITY 0.0
float combine(float a, float b) { return a + b; }
#include "scan_group.glsl"

void main() {
  const uint index = gl_GlobalInvocationID.x;
#if PASS == 1
  const float sum = scan_group(index < size ? source[index] : IDENTITY);
  if (index < size) target[index] = sum;
  if (gl_LocalInvocationID.x == 63) totals[gl_WorkGroupID.x] = sum;
#elif PASS == 2
  const uint tiles = (size + 63) / 64;
  float carry = IDENTITY;
  for (uint first = 0; first < tiles; first += 64) {
    const uint tile = first + index;
    const float sum = scan_group(tile < tiles ? totals[tile] : IDENTITY);
    if (tile < tiles) totals[tile] = carry + sum;
    carry += s_totals[63];
  }
#else
  if (gl_WorkGroupID.x > 0 && index < size) target[index] += totals[gl_WorkGroupID.x - 1];
#endif
}
