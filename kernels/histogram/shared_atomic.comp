// Groups stride over the input, an element a thread, count it in shared memory, and add their counts
// to a zeroed histogram. Barriers part clearing, counting and flushing.
#version 460
#include "dispatch/kernel.glsl"
#include "dispatch/sizes.glsl"
#include "histogram/tally.glsl"

void main() {
  if (is_spare_group()) return;
  clear_tally();
  barrier();
  for (uint i = global_thread(); i < input_size; i += args.group_count * GROUP_SIZE) {
    const uint bin = InWords(args.source).at[i];
    if (bin < TALLY_BINS) tally(bin);
  }
  barrier();
  flush_tally(args.target, TALLY_BINS, false);
}
