// Shares out the work of a group's threads, one unit a thread in each round. Every thread must call
// both functions. A group has at most 256 threads, since thread numbers are packed into bytes.
#ifndef GB_BROADCAST_GLSL
#define GB_BROADCAST_GLSL

#include "prefix_count.glsl"
#include "sum.glsl"

struct GbUnit {
  bool has_work;  // the next three fields mean nothing without it
  uint parent;    // the gb_thread() whose work this is
  uint index;     // which of the parent's units
  uint share;     // how many of the parent's units this round deals
  uint dealt;     // units in this round, held by the first threads; 0 once all work is done
};

shared uint gb_s_remaining[gl_WorkGroupSize.x];
shared uint gb_s_next_index[gl_WorkGroupSize.x];
shared uint gb_s_busy_threads[(gl_WorkGroupSize.x + 3) / 4];
shared uint gb_s_run_ends[GB_MASK_WORDS];

void gb_broadcast_begin(uint count) {
  gb_s_remaining[gb_thread()] = count;
  gb_s_next_index[gb_thread()] = 0;
}

GbUnit gb_broadcast_round() {
  const uint thread = gb_thread();
  const uint threads = gl_WorkGroupSize.x;
  const uint remaining = gb_s_remaining[thread];

  // The barriers inside the two scans order these clears before the atomics that follow.
  if (thread < gb_s_busy_threads.length()) gb_s_busy_threads[thread] = 0;
  if (thread < GB_MASK_WORDS) gb_s_run_ends[thread] = 0;
  uint busy;
  uint wanted;
  const uint rank = gb_group_prefix_count(remaining > 0, busy);
  const uint start = gb_sum_group_exclusive(min(remaining, threads), wanted);
  const uint share = min(remaining, threads - min(start, threads));
  if (share > 0) {
    const uint last = start + share - 1;
    atomicOr(gb_s_busy_threads[rank / 4], thread << (rank % 4 * 8));
    atomicOr(gb_s_run_ends[last / 32], 1u << last % 32);
  }
  barrier();

  uint parent_rank = 0;
  uint run_start = 0;
  uint run_end = threads;
  [[unroll]] for (uint word = 0; word < GB_MASK_WORDS; ++word) {
    const uint below = gb_s_run_ends[word] & gb_threads_below(word);
    const uint ahead = gb_s_run_ends[word] ^ below;
    parent_rank += bitCount(below);
    if (below != 0) run_start = word * 32 + findMSB(below) + 1;
    if (ahead != 0) run_end = min(run_end, word * 32 + findLSB(ahead) + 1);
  }
  GbUnit unit;
  unit.dealt = min(wanted, threads);
  unit.has_work = thread < unit.dealt;
  unit.parent = gb_s_busy_threads[parent_rank / 4] >> (parent_rank % 4 * 8) & 0xFF;
  unit.index = gb_s_next_index[unit.parent] + thread - run_start;
  unit.share = run_end - run_start;
  barrier();  // the children have read their parents' progress

  gb_s_remaining[thread] = remaining - share;
  gb_s_next_index[thread] += share;
  return unit;
}

#endif
