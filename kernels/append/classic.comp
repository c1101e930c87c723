// The four classic appends, an input a thread, which differ only in how they reserve their slots.
// Assumes that the total and the dispatch arguments were cleared. Threads past the end stay, so
// that the whole group meets each barrier.
#version 460
#include "dispatch/kernel.glsl"
#include "append/slots.glsl"

#define GB_COUNTER_NAME kept
#define GB_COUNTER(index) Words(args.total).at[index]
#ifdef GROUPS_OF
#define GB_DISPATCH_X(index) Words(args.dispatch).at[index]
#define GB_DISPATCH_GROUPS_OF GROUPS_OF
#endif
#include <gpubench/counter.glsl>

shared uint s_group_total;

uint reserve_by_thread(uint slots) { return slots > 0 ? kept_thread_reserve(0, slots) : 0; }

// Every thread comes here, since only then must lanes meet again after the atomic's branch.
uint reserve_by_subgroup(uint slots) {
  const uvec4 kept = gb_ballot(slots > 0);
  const uint below = VARYING != 0 ? gb_sum_whole_exclusive(slots) : PER_ITEM * gb_ballot_count_below(kept);
  const uint total = VARYING != 0 ? gb_read_lane(below + slots, GB_LANES - 1) : PER_ITEM * gb_ballot_count(kept);
  uint first = 0;
  if (gb_elect() && total > 0) first = kept_thread_reserve(0, total);
  return gb_read_first(first) + below;
}

uint reserve_by_shared_counter(uint slots) {
  if (gb_thread() == 0) s_group_total = 0;
  barrier();
  const uint below = slots > 0 ? atomicAdd(s_group_total, slots) : 0;
  barrier();
  return kept_group_reserve_total(0, s_group_total) + below;
}

uint reserve_by_group_scan(uint slots) {
  uint total;
  if (ONE_SLOT) return kept_group_reserve_one(0, slots > 0, total);
  return kept_group_reserve(0, slots, total);
}

void main() {
  if (is_spare_group()) return;
  const uint key = input_at(KEYS, global_thread());
  const uint slots = slots_of(key);
  uint value = EMITS_INDICES != 0 ? global_thread() : key;
  if (BY_FLAGS != 0 && EMITS_INDICES == 0 && slots > 0) value = input_at(args.source, global_thread());
  fill_slots(RESERVE(slots), slots, value);
}
