// The first pass of the merge sort: each group sorts a tile, a key a thread. At each level a thread
// finds its key's rank in the neighbouring run by a binary search. Levels write to the two halves of
// shared memory in turn, so one barrier each suffices.
#version 460
#include "dispatch/kernel.glsl"
#include "dispatch/banks.glsl"
#include "sort/keys.glsl"

const uint LEVELS = GB_LOG2(GROUP_SIZE);

// Without gaps, the first probes of a search would all be in one bank.
shared Key s_keys[2][WITH_GAPS(GROUP_SIZE)];

void main() {
  const uint first = group_index() * GROUP_SIZE;
  if (first >= input_size) return;
  // Threads past the end repeat the last load, and rank after everything.
  const uint index = min(global_thread(), input_size - 1);
  const Key key = InKeys(args.source).at[index];
#if PAYLOAD_WORDS
  const Payload payload = InPayloads(args.payload).at[index];
#endif
  const Key own = global_thread() < input_size ? sort_key(key) : Key(~0u);

  uint rank = gb_thread();
  [[unroll]] for (uint level = 0; level < LEVELS; ++level) {
    const uint run = 1u << level;
    s_keys[level % 2][WITH_GAPS(rank)] = own;
    barrier();
    // Of equal keys, those of the earlier run come first.
    const bool is_later = (gb_thread() & run) != 0;
    const uint other = (gb_thread() ^ run) & ~(run - 1);
    uint passed = WITH_GAPS(other);
    // The optimizer unrolls an inner loop first, and only if its bound is a constant.
    [[unroll]] for (uint step = 0; step < LEVELS; ++step) {
      if (step <= level) {
        const uint stride = max(run >> step + 1, 1);
        const Key probe = s_keys[level % 2][passed + WITH_GAPS(stride - 1)];
        passed += mix(0u, WITH_GAPS(stride), mix(is_less(probe, own), !is_less(own, probe), is_later));
      }
    }
    rank = (rank & ~run) + WITHOUT_GAPS(passed) - other;
  }

  if (global_thread() >= input_size) return;
  OutKeys(args.target).at[first + rank] = key;
#if PAYLOAD_WORDS
  OutPayloads(args.target_payload).at[first + rank] = payload;
#endif
}
