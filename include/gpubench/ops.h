/* Scans, reductions, sorts, compaction and more for any Vulkan 1.2 program, from C99 or C++.
 *
 *   1. At build time, name your operations in a config. CMake's gpubench_add_kernels, or the
 * command `gpubench compile`, turns it into a GbKernels.
 *   2. gb_create builds an operation's pipelines.
 *   3. Allocate gb_scratch_size bytes, and record gb_record_reset once.
 *   4. gb_record records a run. The command buffer may be submitted any number of times.
 *
 * The library allocates no device memory, submits nothing, prints nothing and has no global state.
 * Recording allocates no host memory, and several threads may record one operation at once, each
 * with its own scratch. It replaces the bound compute pipeline and the push constants.
 *
 * Barriers. An operation is one or more compute dispatches that read and write through buffer
 * addresses, with barriers only between its own passes. So you owe a memory barrier, for
 * VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT with VK_ACCESS_SHADER_READ_BIT and
 * VK_ACCESS_SHADER_WRITE_BIT:
 *
 *   - before it, after whatever wrote its inputs or counts, or used its outputs or its scratch.
 * That includes its reset, and its own previous run, even one in an earlier submission;
 *   - after it, before whatever reads its outputs.
 */
#ifndef GPUBENCH_OPS_H
#define GPUBENCH_OPS_H

#include <stddef.h>
#include <stdint.h>
#include <vulkan/vulkan_core.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum GbResult {
  GB_SUCCESS = 0,
  GB_ERROR_INVALID_ARGUMENT,
  GB_ERROR_NOT_COMPILED, /* the GbKernels lack this operation, or this family of device */
  GB_ERROR_UNSUPPORTED,  /* the device, or its enabled features, cannot run it */
  GB_ERROR_VULKAN,       /* a Vulkan call failed */
  GB_ERROR_OUT_OF_HOST_MEMORY
} GbResult;

/* A call that fails writes its reason here. Every pointer to one may be NULL. */
typedef struct GbError {
  char message[512];
} GbError;

/* What you enabled when you created the device. bufferDeviceAddress is always needed. */
typedef enum GbFeatureBits {
  /* subgroupSizeControl and computeFullSubgroups. Enable them wherever they are offered: without
   * them, a device whose subgroups vary in size gets much slower kernels. */
  GB_FEATURE_SUBGROUP_SIZE_CONTROL = 1 << 0,
  GB_FEATURE_INT64 = 1 << 1,         /* shaderInt64 and shaderSubgroupExtendedTypes, for GB_U64 */
  GB_FEATURE_FLOAT64 = 1 << 2,       /* shaderFloat64, for GB_F64 */
  GB_FEATURE_INT64_ATOMICS = 1 << 3, /* shaderInt64 and shaderBufferInt64Atomics: saves a pass */
  /* shaderSubgroupUniformControlFlow: speeds up the reduction of long segments. */
  GB_FEATURE_RECONVERGENCE = 1 << 4
} GbFeatureBits;

typedef struct GbDevice {
  PFN_vkGetInstanceProcAddr get_instance_proc_addr;
  VkInstance instance; /* made for Vulkan 1.2 or later */
  VkPhysicalDevice physical_device;
  VkDevice device;
  uint32_t features;                      /* GbFeatureBits */
  VkPipelineCache pipeline_cache;         /* optional */
  const VkAllocationCallbacks* allocator; /* optional; it must outlive the operation */
} GbDevice;

typedef enum GbPrimitive {
  /* target[i] is the total of source[0] to source[i]. */
  GB_SCAN,
  /* target[0] is the total of source, or the identity if the count is 0. */
  GB_REDUCE,
  /* Packs the uint32_t inputs that are kept into target, and writes their number to total. */
  GB_APPEND,
  /* Item i writes the pairs of uint32_t (i, 0) to (i, source[i] - 1) to target, and their number
   * goes to total. That must be less than 2^31. */
  GB_EXPAND,
  /* A scan that starts again with each segment. Segment s has the elements from offsets[s] up to
   * offsets[s + 1]. The offsets start at 0, never fall, and end at the count. */
  GB_SEGMENTED_SCAN,
  /* target[s] is the total of segment s. */
  GB_SEGMENTED_REDUCE,
  /* The stable sort of the keys in source, each with its element of payload if there is one. The
   * two zeros of a float are equal, and NaNs go by their bits. No type needs a feature. */
  GB_SORT,
  /* target[b] is the number of uint32_t inputs that equal b. Those past the last bin are ignored.
   */
  GB_HISTOGRAM,
  /* For each run r of adjacent equal keys: run_keys[r] is its key, and target[r] the total of its
   * elements of source. The number of runs goes to total. */
  GB_REDUCE_BY_KEY,
  /* For each run r of adjacent equal uint32_t inputs: run_keys[r] is its value, run_starts[r] its
   * first index and target[r] its length. The number of runs goes to total. */
  GB_RUN_LENGTH
} GbPrimitive;

typedef enum GbType { GB_U32, GB_I32, GB_F32, GB_U64, GB_F64 } GbType;

/* Integers wrap. The last three are for integers only. Floats must not be NaN. */
typedef enum GbOp {
  GB_OP_ADD,
  GB_OP_MUL,
  GB_OP_MIN,
  GB_OP_MAX,
  GB_OP_AND,
  GB_OP_OR,
  GB_OP_XOR
} GbOp;

/* Each with the key that names it in a config. */
typedef enum GbFlagBits {
  /* "mode": "exclusive". Scans leave an element's own value out of its result. */
  GB_EXCLUSIVE = 1 << 0,
  /* "direction": "backward". GB_SCAN starts from the last element. */
  GB_BACKWARD = 1 << 1,
  /* "ordered": true. GB_APPEND and GB_EXPAND keep the order of their inputs. */
  GB_ORDERED = 1 << 2,
  /* "select": "flags". GB_APPEND keeps input i if the uint32_t flags[i] is not 0. Otherwise it
   * keeps those for which source[i] >> 1 is less than keep_below. */
  GB_SELECT_BY_FLAGS = 1 << 3,
  /* "emit": "indices". GB_APPEND writes i in place of source[i]. */
  GB_EMIT_INDICES = 1 << 4,
  /* "varying": true. A kept input fills 1 + x % per_item slots, where x is the word tested. */
  GB_VARYING = 1 << 5,
  /* "count": "device". Counts are read from buffers when the operation runs. */
  GB_COUNT_ON_DEVICE = 1 << 6,
  /* "offset": 1. Source, target and keys may start at any element. Otherwise they need 16 bytes. */
  GB_ANY_ALIGNMENT = 1 << 7,
  /* "in_place": true. The target of a scan may be its source. */
  GB_IN_PLACE = 1 << 8,
  /* "descending": true. GB_SORT puts the greatest key first. */
  GB_DESCENDING = 1 << 9
} GbFlagBits;

/* Leave what a primitive does not use as 0. It must match a workload of the config, but for
 * keep_below, the maximums and the capacity: of several that match, the nearest in size is used. */
typedef struct GbDescription {
  GbPrimitive primitive;
  GbType type;
  GbOp op;
  uint32_t flags;    /* GbFlagBits */
  uint32_t per_item; /* GB_APPEND: the adjacent slots that a kept input fills; 0 means 1 */
  uint32_t indirect_groups_of; /* GB_APPEND: also write a dispatch, a group for so many outputs */
  uint32_t max_count;          /* the most inputs that it will ever see, up to 2^30 */
  uint32_t max_segments;       /* up to 2^28 */
  uint32_t capacity;      /* slots for appended inputs, pairs or runs. Further outputs are counted
                             in the total, and not written */
  uint32_t keep_below;    /* GB_APPEND without flags: less than 2^31 */
  uint32_t payload_bytes; /* GB_SORT: 0, 4 or 8 for each key */
  uint32_t begin_bit;     /* GB_SORT compares only the bits from this one ... */
  uint32_t end_bit;       /* ... up to this one; 0 means the key's width */
  uint32_t bins;          /* GB_HISTOGRAM: up to 2^24 */
} GbDescription;

/* Each address that the operation uses must lie in a buffer, even for a count of 0. No byte outside
 * the stated ranges is written. A source may be read as far as the 128-byte lines at its two ends
 * reach, which does not affect the result. No output may overlap anything else, but with
 * GB_IN_PLACE a target may equal its source. */
typedef struct GbArguments {
  VkDeviceAddress source; /* unused by an append that selects by flags and emits indices */
  VkDeviceAddress target;
  VkDeviceAddress total;    /* a uint32_t */
  VkDeviceAddress offsets;  /* a uint32_t for each segment, and one more */
  VkDeviceAddress flags;    /* a uint32_t for each input */
  VkDeviceAddress dispatch; /* a VkDispatchIndirectCommand, with indirect_groups_of */
  VkDeviceAddress scratch;  /* a multiple of 16; of 128 for the best speed */
  uint32_t count;           /* of the inputs */
  uint32_t segments;
  /* With GB_COUNT_ON_DEVICE, in place of those two: where a uint32_t holds each. A value over its
   * maximum counts as the maximum. */
  VkDeviceAddress count_address;
  VkDeviceAddress segments_address;
  VkDeviceAddress payload; /* GB_SORT reads this, and writes the next */
  VkDeviceAddress target_payload;
  VkDeviceAddress keys;       /* GB_REDUCE_BY_KEY: a uint32_t for each input */
  VkDeviceAddress run_keys;   /* a uint32_t for each run */
  VkDeviceAddress run_starts; /* the same, for GB_RUN_LENGTH */
} GbArguments;

typedef struct GbKernels GbKernels;
typedef struct GbOperation GbOperation;

/* Sets *operation, or makes it NULL. Its arguments need not outlive the call. */
GbResult gb_create(const GbDevice* device, const GbKernels* kernels,
                   const GbDescription* description, GbOperation** operation, GbError* error);

/* Once no pending command buffer uses it. NULL is allowed. */
void gb_destroy(GbOperation* operation);

/* In bytes: a multiple of 128, which may be 0. The scratch carries state from one run to the next.
 */
VkDeviceSize gb_scratch_size(const GbOperation* operation);

/* Makes scratch fit for this operation, whatever it holds. Needed before the first run, and again
 * after anything else has used that memory, another operation included. */
GbResult gb_record_reset(const GbOperation* operation, VkCommandBuffer commands,
                         VkDeviceAddress scratch, GbError* error);

/* If it fails, it has recorded nothing. */
GbResult gb_record(const GbOperation* operation, VkCommandBuffer commands,
                   const GbArguments* arguments, GbError* error);

#ifdef __cplusplus
}
#endif

#endif
