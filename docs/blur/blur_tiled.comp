// The same blur, for a radius of up to 4. A group first copies its texels to shared memory, and the
// barrier completes them.
#version 460
layout(local_size_x_id = 0, local_size_y_id = 1) in;

layout(set = 0, binding = 0, rgba8) readonly uniform image2D source;
layout(set = 0, binding = 1, rgba8) writeonly uniform image2D target;
layout(set = 1, binding = 0) uniform Blur { int radius; };

const int MOST_RADIUS = 4;
shared vec4 s_texels[gl_WorkGroupSize.y + 2 * MOST_RADIUS][gl_WorkGroupSize.x + 2 * MOST_RADIUS];

void main() {
  const ivec2 group = ivec2(gl_WorkGroupSize.xy);
  const ivec2 own = ivec2(gl_LocalInvocationID.xy);
  const ivec2 corner = ivec2(gl_WorkGroupID.xy) * group - radius;
  const ivec2 last = imageSize(source) - 1;
  for (int y = own.y; y < group.y + 2 * radius; y += group.y) {
    for (int x = own.x; x < group.x + 2 * radius; x += group.x) {
      s_texels[y][x] = imageLoad(source, clamp(corner + ivec2(x, y), ivec2(0), last));
    }
  }
  barrier();

  vec4 sum = vec4(0);
  for (int y = 0; y <= 2 * radius; ++y) {
    for (int x = 0; x <= 2 * radius; ++x) sum += s_texels[own.y + y][own.x + x];
  }
  const ivec2 at = ivec2(gl_GlobalInvocationID.xy);
  if (all(lessThanEqual(at, last))) imageStore(target, at, sum / ((2 * radius + 1) * (2 * radius + 1)));
}
