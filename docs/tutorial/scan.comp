// An inclusive sum in three passes, with the bug that the tutorial finds.
#version 460
layout(local_size_x = GROUP) in;

layout(binding = 0) readonly buffer Source { uint source[]; };
layout(binding = 1) buffer Target { uint target[]; };
layout(binding = 8) buffer Totals { uint totals[]; };
layout(push_constant) uniform Numbers { uint size; };

shared uint s_sums[GROUP];

// Gives the sum up to this thread, and leaves every thread's in s_sums.
uint scan_group(uint sum) {
  const uint thread = gl_LocalInvocationID.x;
  for (uint step = 1;; step *= 2) {
    barrier();
    s_sums[thread] = sum;
    barrier();
    if (step >= GROUP) return sum;
    if (thread >= step) sum += s_sums[thread - step];
  }
}

void main() {
  const uint index = gl_GlobalInvocationID.x;
#if PASS == 1  // scan each tile, and note its total
  const uint sum = scan_group(index < size ? source[index] : 0);
  if (index < size) target[index] = sum;
  if (gl_LocalInvocationID.x == GROUP - 1) totals[gl_WorkGroupID.x] = sum;
#elif PASS == 2  // one group turns the totals into offsets
  const uint tiles = (size + GROUP - 1) / GROUP;
  uint carry = 0;
  for (uint first = 0; first < tiles; first += GROUP) {
    const uint total = first + index < tiles ? totals[first + index] : 0;
    const uint offset = carry + scan_group(total) - total;
    if (first + index < tiles) totals[first + index] = offset;
    carry = s_sums[GROUP - 1];
  }
#else  // add each tile's offset
  if (index < size) target[index] += totals[gl_WorkGroupID.x];
#endif
}
