// The scene of configs/splatting.json: splats that are already projected, and a screen of tiles.
layout(local_size_x = 128) in;

const float TILE_PIXELS = 16;

layout(set = 0, binding = 0) readonly buffer Splats { vec4 splats[]; };  // x, y, depth and radius

layout(set = 1, binding = 0) uniform Screen {
  uint splat_count;
  uint tiles_x;
  uint tiles_y;
};

struct TileRect {
  uvec2 first;
  uvec2 size;  // zero for a splat that is off the screen
};

TileRect tiles_of(uint splat) {
  const vec4 at = splats[splat];
  const vec2 screen = vec2(tiles_x, tiles_y);
  const uvec2 first = uvec2(clamp(floor((at.xy - at.w) / TILE_PIXELS), vec2(0), screen));
  const uvec2 end = uvec2(clamp(ceil((at.xy + at.w) / TILE_PIXELS), vec2(0), screen));
  return TileRect(first, end - first);
}

// Positive floats are in the order of their bits.
uint depth_key(uint splat) { return floatBitsToUint(splats[splat].z); }
