// Adds to a zeroed histogram, or writes all of it (ONE_STREAM). Each group counts a window of the bins
// in shared memory. Where there are several windows, adjacent groups read the same inputs at about the
// same time, so that most of those reads hit the cache. But with FOLLOWS, if the inputs stay near one
// another, each group takes a stretch of them alone and moves its window there.
// Barriers part clearing, counting and flushing.
#version 460
#include "dispatch/kernel.glsl"
#define Key uint
#include "histogram/stream_keys.glsl"
#include "histogram/tally.glsl"

uint first_bin;
uint own_bins;
bool reads_alone = false;

void take_key(uint key) {
  if (key - first_bin < own_bins) {
    tally(key - first_bin);
  } else if (reads_alone && key < args.bins) {
    atomicAdd(Words(args.target).at[key], 1);
  }
}

uint key_near(uint index) { return InWords(args.source).at[min(index, input_size - 1)]; }

// The first bin of the window around a stretch's middle key.
uint window_of(uint stretch, uint stretch_keys) {
  const uint middle = min(key_near(stretch * stretch_keys + stretch_keys / 2), args.bins);
  return clamp(int(middle - TALLY_BINS / 2), 0, int(args.bins - TALLY_BINS));
}

shared bool s_strays;

// Whether any key of a sample misses its stretch's window. Every group gets the same answer. It holds barriers.
bool keys_stray(uint stretch_keys) {
  const uint SAMPLES = min(GROUP_SIZE, 256);
  if (gb_thread() == 0) s_strays = false;
  barrier();
  if (gb_thread() < SAMPLES) {
    // Uneven steps, so that the sample does not keep to one channel of interleaved data.
    const uint index = input_size / SAMPLES * gb_thread() + gb_thread() % 13;
    const uint key = key_near(index);
    if (mix(false, key - window_of(index / stretch_keys, stretch_keys) >= TALLY_BINS, key < args.bins)) s_strays = true;
  }
  barrier();
  return s_strays;
}

void main() {
  const uint streams = busy_groups(args.group_count / WINDOWS);
  if (group_index() >= streams * WINDOWS) return;
  clear_tally();
  const uint stretch_tiles = divide_up(divide_up(input_size, TILE_KEYS), streams * WINDOWS);
  if (FOLLOWS != 0 && input_size > 0 && !keys_stray(stretch_tiles * TILE_KEYS)) {
    first_bin = window_of(group_index(), stretch_tiles * TILE_KEYS);
    own_bins = TALLY_BINS;
    reads_alone = true;
    stream_tiles(group_index() * stretch_tiles, (group_index() + 1) * stretch_tiles, 1);
  } else {
    first_bin = group_index() % WINDOWS * TALLY_BINS;
    own_bins = min(args.bins - first_bin, TALLY_BINS);
    barrier();
    stream_keys(group_index() / WINDOWS, streams);
  }
  barrier();
  flush_tally(address_of(args.target, int(first_bin), 4), own_bins, ONE_STREAM != 0);
}
