// Lists every splat with its depth, to be sorted.
#version 460
#include "scene.glsl"

layout(set = 2, binding = 0) writeonly buffer Depths { uint depths[]; };
layout(set = 2, binding = 1) writeonly buffer Indices { uint indices[]; };

void main() {
  const uint splat = gl_GlobalInvocationID.x;
  if (splat >= splat_count) return;
  depths[splat] = depth_key(splat);
  indices[splat] = splat;
}
