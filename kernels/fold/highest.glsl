// Declares highest_*, which find the greatest of some indices; -1 stands for none.
#define GB_NAME highest
#define GB_TYPE int
#define GB_OP GB_MAX
#define GB_PREFER_SHUFFLES  // NVIDIA 580 can get subgroupMax wrong in the loops that call these
#include <gpubench/scan.glsl>
