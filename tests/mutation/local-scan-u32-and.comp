// An inclusive and across the threads of a group that take part, done once.
#version 460
layout(local_size_x = 64) in;

layout(binding = 0) readonly buffer Source { uint source[]; };
layout(binding = 1) writeonly buffer Target { uint target[]; };
layout(binding = 2) readonly buffer Mask { uint mask[]; };
layout(push_constant) uniform Numbers { uint size; };

#define TYPE uint
#define IDENTITY 0xFFFFFFFFu
uint combine(uint a, uint b) { return a & b; }
#include "scan_group.glsl"

void main() {
  const uint index = gl_GlobalInvocationID.x;
  const bool takes_part = index < size && mask[index] != 0;
  const uint result = scan_group(takes_part ? source[index] : IDENTITY);
  if (takes_part) target[index] = result;
}
