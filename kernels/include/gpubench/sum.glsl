// The scans that most kernels want: gb_sum_*, which add unsigned integers.
#ifndef GB_SUM_GLSL
#define GB_SUM_GLSL

#define GB_NAME gb_sum
#define GB_TYPE uint
#define GB_OP GB_ADD
#include "scan.glsl"

#endif
