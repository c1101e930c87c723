// Counts flags across a workgroup with a bit mask in shared memory, and no subgroup operations.
#ifndef GB_PREFIX_COUNT_GLSL
#define GB_PREFIX_COUNT_GLSL

#include "subgroup.glsl"

const uint GB_MASK_WORDS = (gl_WorkGroupSize.x + 31) / 32;

shared uint gb_s_flags[GB_MASK_WORDS];

// The bits of a group-wide mask's `word` that belong to threads before this one.
uint gb_threads_below(uint word) {
  const uint own_word = gb_thread() / 32;
  return word < own_word ? ~0u : word == own_word ? (1u << gb_thread() % 32) - 1 : 0;
}

// How many threads before this one passed true. Every thread must call it. The barriers part
// clearing the mask, setting it, counting it, and the next call's clearing.
uint gb_group_prefix_count(bool flag, out uint total) {
  if (gb_thread() < GB_MASK_WORDS) gb_s_flags[gb_thread()] = 0;
  barrier();
  if (flag) atomicOr(gb_s_flags[gb_thread() / 32], 1u << gb_thread() % 32);
  barrier();
  uint below = 0;
  total = 0;
  [[unroll]] for (uint word = 0; word < GB_MASK_WORDS; ++word) {
    const uint flags = gb_s_flags[word];
    below += bitCount(flags & gb_threads_below(word));
    total += bitCount(flags);
  }
  barrier();
  return below;
}

#endif
