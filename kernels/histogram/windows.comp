// Adds to a zeroed histogram, or writes all of it (ONE_STREAM). Each group counts a window of the bins
// in shared memory. Where there are several windows, adjacent groups read the same inputs at about the
// same time, so that most of those reads hit the cache. Barriers part clearing, counting and flushing.
#version 460
#include "dispatch/kernel.glsl"
#define Key uint
#include "histogram/stream_keys.glsl"
#include "histogram/tally.glsl"

uint first_bin;
uint own_bins;

void take_key(uint key) {
  if (key - first_bin < own_bins) tally(key - first_bin);
}

void main() {
  const uint streams = busy_groups(args.group_count / WINDOWS);
  if (group_index() >= streams * WINDOWS) return;
  first_bin = group_index() % WINDOWS * TALLY_BINS;
  own_bins = min(args.bins - first_bin, TALLY_BINS);
  clear_tally();
  barrier();
  stream_keys(group_index() / WINDOWS, streams);
  barrier();
  flush_tally(address_of(args.target, int(first_bin), 4), own_bins, ONE_STREAM != 0);
}
