// Declares fold_* for the plan's VALUE type and OP, and the buffers that hold such values.
#define GB_NAME fold
#define GB_TYPE VALUE
#if ORDERS_BY_BITS || ORDERS_BY_COMPARING
#if ORDERS_BY_BITS
// This device may assume that no float is infinite, as the identity is. So only integers are compared.
uvec2 float_rank(VALUE value) {
  const uvec2 bits = VALUE_BYTES == 4 ? gb_to_bits(value).yx : gb_to_bits(value);
  return bits ^ (uvec2(int(bits.y) >> 31) | uvec2(0, 1u << 31));
}

VALUE winner_of(VALUE a, VALUE b) {
  const bvec2 is_less = lessThan(float_rank(a), float_rank(b));
  return mix(b, a, mix(is_less.y, is_less.x, float_rank(a).y == float_rank(b).y) == (OP == GB_MIN));
}
#else
// On NVIDIA, min and max of doubles take over twice the instructions, to look after NaNs.
VALUE winner_of(VALUE a, VALUE b) { return mix(b, a, OP == GB_MIN ? a < b : a > b); }
#endif
#define GB_COMBINE(a, b) winner_of(a, b)
#define GB_IDENTITY (OP == GB_MIN ? gb_highest(VALUE(0)) : gb_lowest(VALUE(0)))
#else
#define GB_OP OP
#define GB_PRECISE  // or a driver could reorder a sum, differently in a stand-in
#endif
#include <gpubench/scan.glsl>

// In place, the source is also written, so its loads must stay where they are.
#if IN_PLACE
#define ONLY_READ
#else
#define ONLY_READ restrict readonly
#endif

layout(buffer_reference, buffer_reference_align = VALUE_BYTES) ONLY_READ buffer InValues {
  VALUE at[];
};
layout(buffer_reference, buffer_reference_align = VALUE_BYTES) buffer Values { VALUE at[]; };
