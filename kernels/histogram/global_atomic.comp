// A thread for each input adds one to its bin of a zeroed histogram. There are no barriers.
#version 460
#include "dispatch/kernel.glsl"
#include "dispatch/sizes.glsl"

void main() {
  if (is_spare_group() || global_thread() >= input_size) return;
  const uint bin = InWords(args.source).at[global_thread()];
  if (bin < args.bins) atomicAdd(Words(args.target).at[bin], 1);
}
