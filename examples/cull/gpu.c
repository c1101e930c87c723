#include "gpu.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void require(int holds, const char* what) {
  if (holds) return;
  fprintf(stderr, "failed: %s\n", what);
  exit(1);
}

#define CHECK(call) require((call) >= VK_SUCCESS, #call)

/* A real GPU if there is one. */
static VkPhysicalDevice choose_device(VkInstance instance) {
  VkPhysicalDevice devices[16];
  uint32_t count = 16;
  CHECK(vkEnumeratePhysicalDevices(instance, &count, devices));
  require(count > 0, "finding a device");
  for (uint32_t index = 0; index < count; ++index) {
    VkPhysicalDeviceProperties properties;
    vkGetPhysicalDeviceProperties(devices[index], &properties);
    if (properties.deviceType != VK_PHYSICAL_DEVICE_TYPE_CPU) return devices[index];
  }
  return devices[0];
}

static uint32_t compute_family(VkPhysicalDevice device) {
  VkQueueFamilyProperties families[16];
  uint32_t count = 16;
  vkGetPhysicalDeviceQueueFamilyProperties(device, &count, families);
  uint32_t family = 0;
  while (family < count && !(families[family].queueFlags & VK_QUEUE_COMPUTE_BIT)) ++family;
  require(family < count, "finding a compute queue");
  return family;
}

static int offers(VkPhysicalDevice device, const char* name) {
  static VkExtensionProperties extensions[1024];
  uint32_t count = 1024;
  CHECK(vkEnumerateDeviceExtensionProperties(device, NULL, &count, extensions));
  while (count > 0 && strcmp(extensions[count - 1].extensionName, name) != 0) --count;
  return count > 0;
}

static void create_device(GbDevice* handles, uint32_t family) {
  VkPhysicalDeviceSubgroupSizeControlFeaturesEXT control = {
      .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SUBGROUP_SIZE_CONTROL_FEATURES_EXT};
  VkPhysicalDeviceShaderSubgroupUniformControlFlowFeaturesKHR flow = {
      .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SHADER_SUBGROUP_UNIFORM_CONTROL_FLOW_FEATURES_KHR};
  VkPhysicalDeviceVulkan12Features v12 = {
      .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES};
  const char* extensions[2];
  uint32_t extension_count = 0;
  if (offers(handles->physical_device, VK_EXT_SUBGROUP_SIZE_CONTROL_EXTENSION_NAME)) {
    extensions[extension_count++] = VK_EXT_SUBGROUP_SIZE_CONTROL_EXTENSION_NAME;
    v12.pNext = &control;
  }
  if (offers(handles->physical_device,
             VK_KHR_SHADER_SUBGROUP_UNIFORM_CONTROL_FLOW_EXTENSION_NAME)) {
    extensions[extension_count++] = VK_KHR_SHADER_SUBGROUP_UNIFORM_CONTROL_FLOW_EXTENSION_NAME;
    flow.pNext = v12.pNext;
    v12.pNext = &flow;
  }
  VkPhysicalDeviceFeatures2 all = {.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2,
                                   .pNext = &v12};
  vkGetPhysicalDeviceFeatures2(handles->physical_device, &all);
  require((int)v12.bufferDeviceAddress, "finding bufferDeviceAddress");
  /* Everything offered is enabled, but for what slows kernels down. */
  all.features.robustBufferAccess = VK_FALSE;
  v12.bufferDeviceAddressCaptureReplay = VK_FALSE;
  if (control.subgroupSizeControl && control.computeFullSubgroups)
    handles->features |= GB_FEATURE_SUBGROUP_SIZE_CONTROL;
  if (all.features.shaderInt64 && v12.shaderSubgroupExtendedTypes)
    handles->features |= GB_FEATURE_INT64;
  if (flow.shaderSubgroupUniformControlFlow) handles->features |= GB_FEATURE_RECONVERGENCE;
  if (all.features.shaderFloat64) handles->features |= GB_FEATURE_FLOAT64;
  if (all.features.shaderInt64 && v12.shaderBufferInt64Atomics)
    handles->features |= GB_FEATURE_INT64_ATOMICS;

  const float priority = 1;
  const VkDeviceQueueCreateInfo queue = {.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                         .queueFamilyIndex = family,
                                         .queueCount = 1,
                                         .pQueuePriorities = &priority};
  const VkDeviceCreateInfo create = {.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                                     .pNext = &all,
                                     .queueCreateInfoCount = 1,
                                     .pQueueCreateInfos = &queue,
                                     .enabledExtensionCount = extension_count,
                                     .ppEnabledExtensionNames = extensions};
  CHECK(vkCreateDevice(handles->physical_device, &create, NULL, &handles->device));
}

void gpu_open(Gpu* gpu) {
  *gpu = (Gpu){.handles = {.get_instance_proc_addr = vkGetInstanceProcAddr}};
  GbDevice* handles = &gpu->handles;
  const VkApplicationInfo application = {.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO,
                                         .apiVersion = VK_API_VERSION_1_2};
  const VkInstanceCreateInfo instance = {.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
                                         .pApplicationInfo = &application};
  CHECK(vkCreateInstance(&instance, NULL, &handles->instance));
  handles->physical_device = choose_device(handles->instance);
  const uint32_t family = compute_family(handles->physical_device);
  create_device(handles, family);
  vkGetDeviceQueue(handles->device, family, 0, &gpu->queue);

  const VkCommandPoolCreateInfo pool = {.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                                        .queueFamilyIndex = family};
  CHECK(vkCreateCommandPool(handles->device, &pool, NULL, &gpu->pool));
  const VkCommandBufferAllocateInfo commands = {
      .sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
      .commandPool = gpu->pool,
      .commandBufferCount = 1};
  CHECK(vkAllocateCommandBuffers(handles->device, &commands, &gpu->commands));
}

/* The first type that the host can map, or the first that it can also read quickly. */
static uint32_t mappable_type(VkPhysicalDevice device, uint32_t allowed) {
  const VkMemoryPropertyFlags mappable =
      VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT;
  const VkMemoryPropertyFlags choices[] = {mappable | VK_MEMORY_PROPERTY_HOST_CACHED_BIT, mappable};
  VkPhysicalDeviceMemoryProperties memory;
  vkGetPhysicalDeviceMemoryProperties(device, &memory);
  for (int choice = 0; choice < 2; ++choice) {
    for (uint32_t type = 0; type < memory.memoryTypeCount; ++type) {
      const VkMemoryPropertyFlags flags = memory.memoryTypes[type].propertyFlags;
      if ((allowed >> type & 1) && (flags & choices[choice]) == choices[choice]) return type;
    }
  }
  require(0, "finding memory that the host can map");
  return 0;
}

void gpu_allocate(Gpu* gpu, VkDeviceSize bytes) {
  VkDevice device = gpu->handles.device;
  const VkBufferCreateInfo buffer = {
      .sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
      .size = bytes,
      .usage = VK_BUFFER_USAGE_STORAGE_BUFFER_BIT | VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT};
  CHECK(vkCreateBuffer(device, &buffer, NULL, &gpu->buffer));
  VkMemoryRequirements needs;
  vkGetBufferMemoryRequirements(device, gpu->buffer, &needs);
  const VkMemoryAllocateFlagsInfo addressed = {
      .sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_FLAGS_INFO,
      .flags = VK_MEMORY_ALLOCATE_DEVICE_ADDRESS_BIT};
  const VkMemoryAllocateInfo memory = {
      .sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
      .pNext = &addressed,
      .allocationSize = needs.size,
      .memoryTypeIndex = mappable_type(gpu->handles.physical_device, needs.memoryTypeBits)};
  CHECK(vkAllocateMemory(device, &memory, NULL, &gpu->memory));
  CHECK(vkBindBufferMemory(device, gpu->buffer, gpu->memory, 0));
  CHECK(vkMapMemory(device, gpu->memory, 0, bytes, 0, &gpu->mapped));
  const VkBufferDeviceAddressInfo address = {.sType = VK_STRUCTURE_TYPE_BUFFER_DEVICE_ADDRESS_INFO,
                                             .buffer = gpu->buffer};
  gpu->address = vkGetBufferDeviceAddress(device, &address);
}

void gpu_close(Gpu* gpu) {
  VkDevice device = gpu->handles.device;
  vkDestroyCommandPool(device, gpu->pool, NULL);
  vkDestroyBuffer(device, gpu->buffer, NULL);
  vkFreeMemory(device, gpu->memory, NULL);
  vkDestroyDevice(device, NULL);
  vkDestroyInstance(gpu->handles.instance, NULL);
}

VkDeviceAddress gpu_address(const Gpu* gpu, const void* place) {
  return gpu->address + (VkDeviceAddress)((const char*)place - (const char*)gpu->mapped);
}

void gpu_begin(const Gpu* gpu) {
  const VkCommandBufferBeginInfo begin = {.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO};
  CHECK(vkResetCommandPool(gpu->handles.device, gpu->pool, 0));
  CHECK(vkBeginCommandBuffer(gpu->commands, &begin));
}

static void barrier_before(const Gpu* gpu, VkPipelineStageFlags stage, VkAccessFlags access) {
  const VkMemoryBarrier barrier = {.sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER,
                                   .srcAccessMask = VK_ACCESS_SHADER_WRITE_BIT,
                                   .dstAccessMask = access};
  vkCmdPipelineBarrier(gpu->commands, VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT, stage, 0, 1, &barrier,
                       0, NULL, 0, NULL);
}

void gpu_barrier(const Gpu* gpu) {
  barrier_before(gpu, VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT,
                 VK_ACCESS_SHADER_READ_BIT | VK_ACCESS_SHADER_WRITE_BIT);
}

void gpu_end(const Gpu* gpu) {
  barrier_before(gpu, VK_PIPELINE_STAGE_HOST_BIT, VK_ACCESS_HOST_READ_BIT);
  CHECK(vkEndCommandBuffer(gpu->commands));
}

void gpu_submit(const Gpu* gpu) {
  const VkSubmitInfo submit = {.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
                               .commandBufferCount = 1,
                               .pCommandBuffers = &gpu->commands};
  CHECK(vkQueueSubmit(gpu->queue, 1, &submit, VK_NULL_HANDLE));
  CHECK(vkQueueWaitIdle(gpu->queue));
}
