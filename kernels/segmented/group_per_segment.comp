// A group for each segment walks it, and scans or (REDUCE) folds it. The loop's bounds are the same
// across the group, so all threads meet the library's barriers.
#version 460
#include "dispatch/kernel.glsl"
#include "dispatch/sizes.glsl"
#include "fold/fold.glsl"

const uint ROWS = REDUCE != 0 ? 8 : 1;  // elements that a thread loads at each step

void main() {
  const uint segment = group_index();
  if (is_spare_group() || segment >= segment_count) return;
  const uint end = InWords(args.offsets).at[segment + 1];

  VALUE carry = fold_identity();
  for (uint first = InWords(args.offsets).at[segment]; first < end; first += ROWS * GROUP_SIZE) {
    const uint index = first + gb_thread();
    VALUE values[ROWS];
    [[unroll]] for (uint row = 0; row < ROWS; ++row) {
      values[row] = fold_identity();
      if (index + row * GROUP_SIZE < end) values[row] = InValues(args.source).at[index + row * GROUP_SIZE];
    }
#if REDUCE
    [[unroll]] for (uint row = 0; row < ROWS; ++row) carry = fold_combine(carry, values[row]);
#else
    VALUE total;
    const VALUE value = EXCLUSIVE != 0 ? fold_group_exclusive(values[0], total) : fold_group_inclusive(values[0], total);
    if (index < end) Values(args.target).at[index] = fold_combine(carry, value);
    carry = fold_combine(carry, total);
#endif
  }
#if REDUCE
  const VALUE total = fold_group_reduce(carry);
  if (gb_thread() == 0) Values(args.target).at[segment] = total;
#endif
}
