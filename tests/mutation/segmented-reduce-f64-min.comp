// The minimum of each segment, by a thread each.
#version 460
layout(local_size_x = 64) in;

layout(binding = 0) readonly buffer Source { double source[]; };
layout(binding = 1) writeonly buffer Target { double target[]; };
layout(binding = 2) readonly buffer Offsets { uint offsets[]; };
layout(push_constant) uniform Numbers { uint size; uint groups; uint run; uint segments; };

#define IDENTITY packDouble2x32(uvec2(0, 0x7FF00000u))

void main() {
  const uint segment = gl_GlobalInvocationID.x;
  if (segment >= segments) return;
  const uint end = offsets[segment + 1];
  double least = IDENTITY;
  for (uint i = offsets[segment]; i < end; ++i) least = min(least, source[i]);
  target[segment] = least;
}
