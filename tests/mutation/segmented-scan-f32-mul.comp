// The exclusive product within each segment, by a thread each.
#version 460
layout(local_size_x = 64) in;

layout(binding = 0) readonly buffer Source { float source[]; };
layout(binding = 1) writeonly buffer Target { float target[]; };
layout(binding = 2) readonly buffer Offsets { uint offsets[]; };
layout(push_constant) uniform Numbers { uint size; uint groups; uint run; uint segments; };

#define IDENTITY 1.0

void main() {
  const uint segment = gl_GlobalInvocationID.x;
  if (segment >= segments) return;
  const uint end = offsets[segment + 1];
  float product = IDENTITY;
  for (uint i = offsets[segment]; i < end; ++i) {
    target[i] = product;
    product = product * source[i];
  }
}
