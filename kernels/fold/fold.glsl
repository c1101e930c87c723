// Declares fold_* for the plan's VALUE type and OP, and the buffers that hold such values.
#define GB_NAME fold
#define GB_TYPE VALUE
#define GB_OP OP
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
