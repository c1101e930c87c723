// A group for each segment walks it, an element a thread at each step, and scans or (REDUCE) folds
// it. The loop's bounds are the same across the group, so all threads meet the library's barriers.
#version 460
#include "dispatch/kernel.glsl"
#include "dispatch/sizes.glsl"
#include "fold/fold.glsl"

void main() {
  const uint segment = group_index();
  if (is_spare_group() || segment >= segment_count) return;
  const uint end = InWords(args.offsets).at[segment + 1];

  VALUE carry = fold_identity();
  for (uint first = InWords(args.offsets).at[segment]; first < end; first += GROUP_SIZE) {
    const uint index = first + gb_thread();
    VALUE value = fold_identity();
    if (index < end) value = InValues(args.source).at[index];
#if REDUCE
    carry = fold_combine(carry, value);
#else
    VALUE total;
    value = EXCLUSIVE != 0 ? fold_group_exclusive(value, total) : fold_group_inclusive(value, total);
    if (index < end) Values(args.target).at[index] = fold_combine(carry, value);
    carry = fold_combine(carry, total);
#endif
  }
#if REDUCE
  const VALUE total = fold_group_reduce(carry);
  if (gb_thread() == 0) Values(args.target).at[segment] = total;
#endif
}
