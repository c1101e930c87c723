// Each output is the mean of the inputs within RADIUS of it; those past the ends count as zero.
// With STAGED, a group first copies its inputs to shared memory, and the barrier completes them.
#version 460
layout(local_size_x = GROUP) in;

layout(binding = 0) readonly buffer Source { float source[]; };
layout(binding = 1) writeonly buffer Target { float target[]; };
layout(push_constant) uniform Numbers { int size; };

const int RADIUS = 4;
shared float s_inputs[GROUP + 2 * RADIUS];

float input_at(int index) { return index >= 0 && index < size ? source[index] : 0; }

void main() {
  const int thread = int(gl_LocalInvocationID.x);
  const int first = int(gl_WorkGroupID.x) * GROUP - RADIUS;
#if STAGED
  for (int i = thread; i < GROUP + 2 * RADIUS; i += GROUP) s_inputs[i] = input_at(first + i);
  barrier();
#endif
  float sum = 0;
  for (int i = thread; i <= thread + 2 * RADIUS; ++i) sum += STAGED != 0 ? s_inputs[i] : input_at(first + i);
  if (gl_GlobalInvocationID.x < size) target[gl_GlobalInvocationID.x] = sum / (2 * RADIUS + 1);
}
