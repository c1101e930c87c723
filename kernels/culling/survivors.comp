// Works on the list of instances that were not culled, whose length only the device knows.
// With GATHERS, it gives each survivor its number of draws. Otherwise it turns draws that name a place
// in the list into draws that name the instance.
#version 460
#include "scene.glsl"

layout(set = 2, binding = 0) readonly buffer Survivors { uint survivors[]; };
layout(set = 2, binding = 1) readonly buffer SurvivorCount { uint survivor_count; };
layout(set = 2, binding = 2) writeonly buffer SurvivorDraws { uint survivor_draws[]; };

void main() {
  const uint thread = gl_GlobalInvocationID.x;
#if GATHERS
  if (thread < survivor_count) survivor_draws[thread] = meshlets[survivors[thread]];
#else
  const uint threads = gl_NumWorkGroups.x * gl_WorkGroupSize.x;
  for (uint draw = thread; draw < draw_count; draw += threads) draws[draw].x = survivors[draws[draw].x];
#endif
}
