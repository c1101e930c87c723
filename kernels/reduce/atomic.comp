// An element a thread, applied to the result by APPLY: one atomic for each thread, subgroup or
// group. With START it writes the identity that those atomics begin from.
#version 460
#include "dispatch/kernel.glsl"

layout(buffer_reference, buffer_reference_align = VALUE_BYTES) buffer Result { VALUE value; };
#define GB_ATOMIC_TARGET(index) Result(args.target).value
#include "dispatch/sizes.glsl"
#include "fold/fold.glsl"

void main() {
#ifdef START
  if (gb_thread() == 0) Result(args.target).value = fold_identity();
#else
  if (is_spare_group()) return;
  VALUE value = fold_identity();
  if (global_thread() < input_size) value = InValues(args.source).at[global_thread()];
  APPLY(0, value);
#endif
}
