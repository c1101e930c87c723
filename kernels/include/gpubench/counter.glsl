// Reserves slots from a counter in a buffer, with one atomic for a thread, a subgroup or a group.
// Include it once for each counter or array of counters, after defining:
//
//   GB_COUNTER_NAME             the prefix of the functions that it declares
//   GB_COUNTER(index)           a uint in a buffer
//
// and, to keep indirect dispatch arguments in step with the counter:
//
//   GB_DISPATCH_X(index)        a uint in a buffer, raised to ceil(counter / GB_DISPATCH_GROUPS_OF)
//   GB_DISPATCH_GROUPS_OF
//
// All of them are undefined again at the end. Threads that share an atomic pass the same index.
#include "prefix_count.glsl"
#include "sum.glsl"

#define GB_NAME GB_COUNTER_NAME

shared uint GB_FN(s_first);

uint GB_FN(thread_reserve)(uint index, uint amount) {
  const uint first = atomicAdd(GB_COUNTER(index), amount);
#ifdef GB_DISPATCH_X
  const uint groups_of = GB_DISPATCH_GROUPS_OF;
  atomicMax(GB_DISPATCH_X(index), (first + amount + groups_of - 1) / groups_of);
#endif
  return first;
}

// Reserves `total` slots once for all active lanes, and tells each where they start.
uint GB_FN(subgroup_reserve_total)(uint index, uint total) {
  uint first = 0;
  if (gb_elect()) first = GB_FN(thread_reserve)(index, total);
  return gb_read_first(first);
}

// Where every active lane asks for the same amount, a ballot replaces the prefix sum.
uint GB_FN(subgroup_reserve_uniform)(uint index, uint amount) {
  const uvec4 lanes = gb_ballot(true);
  return GB_FN(subgroup_reserve_total)(index, amount * gb_ballot_count(lanes)) +
         amount * gb_ballot_count_below(lanes);
}

uint GB_FN(subgroup_reserve)(uint index, uint amount) {
  const uint inclusive = gb_sum_subgroup_inclusive(amount);
  return GB_FN(subgroup_reserve_total)(index, gb_read_last(inclusive)) + inclusive - amount;
}

// The two adds are for callers that need no offset, and so wait for no result.
void GB_FN(subgroup_add_uniform)(uint index, uint amount) {
  const uint total = amount * gb_ballot_count(gb_ballot(true));
  if (gb_elect()) GB_FN(thread_reserve)(index, total);
}

void GB_FN(subgroup_add)(uint index, uint amount) {
  const uint total = gb_sum_subgroup_reduce(amount);
  if (gb_elect()) GB_FN(thread_reserve)(index, total);
}

// Reserves `total` slots once for the whole group, and tells each thread where they start.
uint GB_FN(group_reserve_total)(uint index, uint total) {
  if (gb_thread() == 0) GB_FN(s_first) = GB_FN(thread_reserve)(index, total);
  barrier();
  const uint first = GB_FN(s_first);
  barrier();  // before the next call overwrites it
  return first;
}

uint GB_FN(group_reserve_one)(uint index, bool wanted, out uint total) {
  const uint below = gb_group_prefix_count(wanted, total);
  return GB_FN(group_reserve_total)(index, total) + below;
}

uint GB_FN(group_reserve)(uint index, uint amount, out uint total) {
  const uint below = gb_sum_group_exclusive(amount, total);
  return GB_FN(group_reserve_total)(index, total) + below;
}

#undef GB_NAME
#undef GB_COUNTER_NAME
#undef GB_COUNTER
#undef GB_DISPATCH_X
#undef GB_DISPATCH_GROUPS_OF
