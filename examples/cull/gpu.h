/* The Vulkan set-up that an engine already has: a device, one mapped buffer and a command buffer.
 * Any failure ends the program. */
#ifndef GPU_H
#define GPU_H

#include <gpubench/ops.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct Gpu {
  GbDevice handles;
  VkQueue queue;
  VkCommandPool pool;
  VkCommandBuffer commands;
  VkBuffer buffer;
  VkDeviceMemory memory;
  void* mapped;
  VkDeviceAddress address;
} Gpu;

void gpu_open(Gpu* gpu);
void gpu_allocate(Gpu* gpu, VkDeviceSize bytes);
void gpu_close(Gpu* gpu);

/* Where the device sees a place in the mapped buffer. */
VkDeviceAddress gpu_address(const Gpu* gpu, const void* place);

void gpu_begin(const Gpu* gpu);
/* Makes later dispatches wait for earlier ones, and see their writes. */
void gpu_barrier(const Gpu* gpu);
/* Ends the recording, with a barrier that lets the host read the results. */
void gpu_end(const Gpu* gpu);
/* Submits the recording, and waits for it. */
void gpu_submit(const Gpu* gpu);

#ifdef __cplusplus
}
#endif

#endif
