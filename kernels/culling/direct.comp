// A thread for each instance culls it, reserves its draws with one atomic, and writes them.
#version 460
#include "scene.glsl"

void main() {
  const uint instance = gl_GlobalInvocationID.x;
  if (instance >= instances || !is_visible(instance)) return;
  const uint count = meshlets[instance];
  const uint first = atomicAdd(draw_count, count);
  for (uint meshlet = 0; meshlet < count; ++meshlet) draws[first + meshlet] = uvec2(instance, meshlet);
}
