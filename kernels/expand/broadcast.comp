// Persistent groups claim a batch of one item a thread, deal its work out in rounds of one pair a
// thread, and reserve each round's output with one atomic. Assumes that the total and the cursor
// start at zero, and that groups times args.batches_per_group covers the input. Every loop's
// condition is the same across the group, so all threads meet the library's barriers.
#version 460
#include "dispatch/kernel.glsl"
#include "expand/pairs.glsl"
#include <gpubench/broadcast.glsl>

#define GB_COUNTER_NAME items
#define GB_COUNTER(index) Words(args.cursor).at[index]
#include <gpubench/counter.glsl>

#define GB_COUNTER_NAME pairs
#define GB_COUNTER(index) Words(args.total).at[index]
#include <gpubench/counter.glsl>

void main() {
  if (is_spare_group()) return;
  for (uint batch = 0; batch < args.batches_per_group; ++batch) {
    const uint first_item = items_group_reserve_total(0, GROUP_SIZE);
    if (first_item >= input_size) break;
    gb_broadcast_begin(count_of(first_item + gb_thread()));
    for (;;) {
      const GbUnit unit = gb_broadcast_round();
      if (unit.dealt == 0) break;
      const uint slot = pairs_group_reserve_total(0, unit.dealt) + gb_thread();
      if (unit.has_work) write_pair(slot, uvec2(first_item + unit.parent, unit.index));
    }
  }
}
