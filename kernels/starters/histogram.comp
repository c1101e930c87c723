// Each group counts its share of the inputs in shared memory, and adds its counts to the target.
// The config zeroes the target before each run.
#version 460
layout(local_size_x = GROUP) in;

layout(binding = 0) readonly buffer Source { uint source[]; };
layout(binding = 1) buffer Target { uint target[]; };
layout(push_constant) uniform Numbers { uint size; uint groups; };

shared uint s_counts[BENCH_BINS];

void main() {
  const uint thread = gl_LocalInvocationIndex;
  for (uint bin = thread; bin < BENCH_BINS; bin += GROUP) s_counts[bin] = 0;
  barrier();
  for (uint i = gl_GlobalInvocationID.x; i < size; i += groups * GROUP) {
    if (source[i] < BENCH_BINS) atomicAdd(s_counts[source[i]], 1);
  }
  barrier();
  for (uint bin = thread; bin < BENCH_BINS; bin += GROUP) atomicAdd(target[bin], s_counts[bin]);
}
