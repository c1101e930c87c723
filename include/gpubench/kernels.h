/* What `gpubench compile` writes. Programs need only ops.h. */
#ifndef GPUBENCH_KERNELS_H
#define GPUBENCH_KERNELS_H

#include <gpubench/ops.h>

/* Kernels work only with the version of the library that compiled them. */
#define GB_KERNELS_VERSION 2

/* An option of the tuned variant, such as "group_size". */
typedef struct GbOption {
  const char* name;
  uint32_t value;
} GbOption;

typedef struct GbWorkload {
  GbDescription description;
  const GbOption* options; /* until one has no name */
} GbWorkload;

typedef struct GbSpirv {
  uint64_t key;
  const uint32_t* words;
  size_t bytes;
} GbSpirv;

struct GbKernels {
  uint32_t version;
  const GbWorkload* workloads;
  size_t workload_count;
  const GbSpirv* modules;
  size_t module_count;
};

#endif
