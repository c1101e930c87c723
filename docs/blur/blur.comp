// A box blur: each texel becomes the mean of those within `radius` of it.
#version 460
layout(local_size_x = 8, local_size_y = 8) in;

layout(set = 0, binding = 0, rgba8) readonly uniform image2D source;
layout(set = 0, binding = 1, rgba8) writeonly uniform image2D target;
layout(set = 1, binding = 0) uniform Blur { int radius; };

void main() {
  const ivec2 at = ivec2(gl_GlobalInvocationID.xy);
  const ivec2 last = imageSize(source) - 1;
  if (any(greaterThan(at, last))) return;
  vec4 sum = vec4(0);
  for (int y = -radius; y <= radius; ++y) {
    for (int x = -radius; x <= radius; ++x) sum += imageLoad(source, clamp(at + ivec2(x, y), ivec2(0), last));
  }
  imageStore(target, at, sum / ((2 * radius + 1) * (2 * radius + 1)));
}
