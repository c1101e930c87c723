// Turns each pair of the expansion into a sort key, with its splat as the payload. The key is the tile
// above the depth or, where the splats are in order of depth already (BY_DEPTH), the tile alone.
#version 460
#include "scene.glsl"

layout(set = 2, binding = 0) readonly buffer Pairs { uvec2 pairs[]; };
layout(set = 2, binding = 1) readonly buffer PairCount { uint pair_count; };
layout(set = 2, binding = 2) writeonly buffer Payloads { uint payloads[]; };
#if BY_DEPTH
layout(set = 2, binding = 3) writeonly buffer Keys { uint keys[]; };
layout(set = 2, binding = 4) readonly buffer Nearest { uint nearest[]; };
#else
layout(set = 2, binding = 3) writeonly buffer Keys { uvec2 keys[]; };
#endif

void main() {
  const uint threads = gl_NumWorkGroups.x * gl_WorkGroupSize.x;
  for (uint i = gl_GlobalInvocationID.x; i < pair_count; i += threads) {
#if BY_DEPTH
    const uint splat = nearest[pairs[i].x];
#else
    const uint splat = pairs[i].x;
#endif
    const TileRect rect = tiles_of(splat);
    const uvec2 at = rect.first + uvec2(pairs[i].y % rect.size.x, pairs[i].y / rect.size.x);
    const uint tile = at.y * tiles_x + at.x;
    payloads[i] = splat;
#if BY_DEPTH
    keys[i] = tile;
#else
    keys[i] = uvec2(depth_key(splat), tile);
#endif
  }
}
