// Gives each instance its number of draws, which is 0 if it is culled.
#version 460
#include "scene.glsl"

layout(set = 2, binding = 0) writeonly buffer Counts { uint counts[]; };

void main() {
  const uint instance = gl_GlobalInvocationID.x;
  if (instance < instances) counts[instance] = is_visible(instance) ? meshlets[instance] : 0;
}
