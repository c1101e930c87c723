// Repeats one subgroup or group scan, each repeat depending on the last. A value is COLUMNS vectors
// of ROWS components, and each component has its own plane of the buffers. Inactive lanes branch
// around a subgroup scan; where a scan has barriers they must attend, and bring the identity.
#version 460
#include "dispatch/kernel.glsl"

#define GB_NAME column
#define GB_TYPE COLUMN
#define GB_OP OP
#ifdef SHUFFLE
#define GB_PREFER_SHUFFLES
#endif
#include <gpubench/scan.glsl>

layout(buffer_reference, buffer_reference_align = VALUE_BYTES) buffer Values { VALUE at[]; };

#if ROWS == 1
#define COMPONENT(column, row) column
#else
#define COMPONENT(column, row) column[row]
#endif

const bool HAS_BARRIERS = GB_SUBGROUPS == 0 || GROUP_SCOPE != 0;

COLUMN scan(COLUMN value) {
  COLUMN total;
#if !GB_SUBGROUPS
  const COLUMN before = column_shared_exclusive(value, SPAN, total);
  return EXCLUSIVE != 0 ? before : column_combine(before, value);
#elif GROUP_SCOPE
  return EXCLUSIVE != 0 ? column_group_exclusive(value, total) : column_group_inclusive(value, total);
#else
  return EXCLUSIVE != 0 ? column_subgroup_exclusive(value) : column_subgroup_inclusive(value);
#endif
}

// Equals `value`, since args.zero is zero, but the compiler must wait for `previous` to know that.
COLUMN depending_on(COLUMN value, COLUMN previous) {
  [[unroll]] for (uint row = 0; row < ROWS; ++row) {
    const uvec2 nothing = gb_to_bits(COMPONENT(previous, row)) & args.zero;
    gb_from_bits(gb_to_bits(COMPONENT(value, row)) ^ nothing, COMPONENT(value, row));
  }
  return value;
}

uint index_of(uint column, uint row) { return (column * ROWS + row) * args.size + global_thread(); }

void main() {
  if (is_spare_group()) return;
  const bool takes_part = global_thread() < args.size && InWords(args.mask).at[global_thread()] != 0;

  COLUMN values[COLUMNS];
  [[unroll]] for (uint column = 0; column < COLUMNS; ++column) {
    values[column] = column_identity();
    [[unroll]] for (uint row = 0; row < ROWS; ++row) {
      if (takes_part) COMPONENT(values[column], row) = Values(args.source).at[index_of(column, row)];
    }
  }

  COLUMN results[COLUMNS] = values;
  if (takes_part || HAS_BARRIERS) {
    [[dont_unroll]] for (uint repeat = 0; repeat < args.repeats; ++repeat) {
      [[unroll]] for (uint column = 0; column < COLUMNS; ++column) {
        results[column] = scan(depending_on(values[column], results[column]));
      }
    }
  }

  if (!takes_part) return;
  [[unroll]] for (uint column = 0; column < COLUMNS; ++column) {
    [[unroll]] for (uint row = 0; row < ROWS; ++row) {
      Values(args.target).at[index_of(column, row)] = COMPONENT(results[column], row);
    }
  }
}
