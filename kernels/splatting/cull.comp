// Counts the tiles that each splat touches. With BY_DEPTH, the splats are taken from a sorted list.
#version 460
#include "scene.glsl"

layout(set = 2, binding = 0) writeonly buffer Counts { uint counts[]; };
#if BY_DEPTH
layout(set = 2, binding = 1) readonly buffer Nearest { uint nearest[]; };
#endif

void main() {
  const uint item = gl_GlobalInvocationID.x;
  if (item >= splat_count) return;
#if BY_DEPTH
  const TileRect rect = tiles_of(nearest[item]);
#else
  const TileRect rect = tiles_of(item);
#endif
  counts[item] = rect.size.x * rect.size.y;
}
