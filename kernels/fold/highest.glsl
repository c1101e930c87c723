// Declares highest_*, which find the greatest of some indices; -1 stands for none.
#define GB_NAME highest
#define GB_TYPE int
#define GB_OP GB_MAX
#include <gpubench/scan.glsl>
