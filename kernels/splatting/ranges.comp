// Finds where each tile's splats start among the sorted keys, by a binary search.
#version 460
#include "scene.glsl"

layout(set = 2, binding = 0) readonly buffer SortedKeys { uvec2 sorted_keys[]; };
layout(set = 2, binding = 1) readonly buffer PairCount { uint pair_count; };
layout(set = 2, binding = 2) writeonly buffer TileStarts { uint tile_starts[]; };

void main() {
  const uint tile = gl_GlobalInvocationID.x;
  if (tile > tiles_x * tiles_y) return;
  uint start = 0;
  for (uint stride = 1u << 30; stride > 0; stride /= 2) {
    if (start + stride <= pair_count && sorted_keys[start + stride - 1].y < tile) start += stride;
  }
  tile_starts[tile] = start;
}
