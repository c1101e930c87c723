// Adds to a zeroed histogram of too many bins for shared memory, from args.first_bin to args.end_bin.
// The first bins that a group meets claim the slots of a cache, and the others get atomics on the
// buffer. A frequent bin is likely to be among the first, so few atomics meet at one address.
// Barriers part clearing, counting and flushing.
#version 460
#extension GL_KHR_memory_scope_semantics : require
#include "dispatch/kernel.glsl"
#define Key uint
#include "histogram/stream_keys.glsl"

const uint SLOTS = 1u << SLOT_BITS;
const uint NO_BIN = ~0u;

shared uint s_bins[SLOTS];
shared uint s_counts[SLOTS];

// A thread counts equal keys in a row by itself.
uint run_bin = NO_BIN;
uint run_length = 0;

uint first_bin = args.first_bin;
uint end_bin = args.end_bin;

bool counts_in_cache(uint multiplier) {
  const uint slot = run_bin * multiplier >> 32 - SLOT_BITS;
  uint owner = atomicLoad(s_bins[slot], gl_ScopeWorkgroup, 0, 0);
  if (owner == NO_BIN) owner = atomicCompSwap(s_bins[slot], NO_BIN, run_bin);
  const bool owns = owner == NO_BIN || owner == run_bin;
  if (owns) atomicAdd(s_counts[slot], run_length);
  return owns;
}

// A bin has two slots to try. With one, two frequent bins would often want the same.
void flush_run() {
  const bool is_own = run_bin - first_bin < end_bin - first_bin;
  if (is_own && !counts_in_cache(0x9E3779B1u) && !counts_in_cache(0xB504F333u)) {
    atomicAdd(Words(args.target).at[run_bin], run_length);
  }
}

void take_key(uint key) {
  if (key != run_bin) flush_run();
  run_length = mix(1u, run_length + 1, key == run_bin);
  run_bin = key;
}

shared uint s_clustered_samples;

// Whether, at most of some places in the input, a bin is soon followed by one near it. Every group of
// every part gets the same answer. It holds barriers.
bool is_clustered() {
  const uint SAMPLES = 32;
  const uint FOLLOWERS = 15;
  const uint NEAR = 4096;
  if (input_size <= FOLLOWERS) return true;
  if (gb_thread() == 0) s_clustered_samples = 0;
  barrier();
  if (gb_thread() < SAMPLES) {
    InWords bins = InWords(address_of(args.source, int((input_size - FOLLOWERS) / SAMPLES * gb_thread()), 4));
    uint nearest = ~0u;
    [[unroll]] for (uint i = 1; i <= FOLLOWERS; ++i) nearest = min(nearest, bins.at[i] - bins.at[0] + NEAR);
    if (nearest < 2 * NEAR) atomicAdd(s_clustered_samples, 1);
  }
  barrier();
  return s_clustered_samples > SAMPLES / 2;
}

void main() {
  const uint groups = busy_groups(args.group_count);
  if (group_index() >= groups) return;
  // Clustered bins stay in the device's cache anyway, so the first part that has any takes them all.
  if (end_bin - first_bin < args.bins && is_clustered()) {
    if (first_bin > 0 || end_bin == 0) return;
    end_bin = args.bins;
  }
  for (uint slot = gb_thread(); slot < SLOTS; slot += GROUP_SIZE) {
    s_bins[slot] = NO_BIN;
    s_counts[slot] = 0;
  }
  barrier();
  stream_keys(group_index(), groups);
  flush_run();
  barrier();
  for (uint slot = gb_thread(); slot < SLOTS; slot += GROUP_SIZE) {
    if (s_counts[slot] != 0) atomicAdd(Words(args.target).at[s_bins[slot]], s_counts[slot]);
  }
}
