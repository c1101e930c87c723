// One level of the pyramid, an element a thread. On the way up a group scans its elements in shared
// memory and writes their total. On the way down (ADD_OFFSETS) it adds the scanned total of the
// groups before it. Compiled without subgroups, the library's scan is the classic doubling one.
#version 460
#include "dispatch/kernel.glsl"
#include "dispatch/sizes.glsl"
#include "fold/fold.glsl"

uint in_memory(uint position) { return BACKWARD != 0 ? input_size - 1 - position : position; }

void main() {
  if (is_spare_group()) return;
  const uint position = global_thread();
  const bool inside = position < input_size;
#ifdef ADD_OFFSETS
  if (!inside || group_index() == 0) return;
  const VALUE carry = InValues(args.totals).at[group_index() - 1];
  const uint index = in_memory(position);
  Values(args.target).at[index] = fold_combine(carry, Values(args.target).at[index]);
#else
  // The exclusive form is the inclusive scan of the input shifted by one.
  VALUE value = fold_identity();
  if (inside && position >= EXCLUSIVE) {
    value = InValues(args.source).at[in_memory(position - EXCLUSIVE)];
  }
  VALUE total;
  value = fold_group_inclusive(value, total);
  if (inside) Values(args.target).at[in_memory(position)] = value;
  if (gb_thread() == 0) Values(args.totals).at[group_index()] = total;
#endif
}
