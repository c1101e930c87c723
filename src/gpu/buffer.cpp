#include "gpu/buffer.hpp"

namespace gpubench {
namespace {

// Vulkan lists the plainer and faster of two otherwise equal types first.
uint32_t memory_type_for(const vk::PhysicalDeviceMemoryProperties& memory, uint32_t allowed,
                         Residence residence) {
  using enum vk::MemoryPropertyFlagBits;
  const vk::MemoryPropertyFlags mappable = eHostVisible | eHostCoherent;
  // Reading uncached memory is too slow to verify gigabytes.
  const auto choices = residence == Residence::kHost
                           ? std::vector{mappable | eHostCached, mappable}
                           : std::vector{vk::MemoryPropertyFlags(eDeviceLocal)};
  for (const vk::MemoryPropertyFlags wanted : choices) {
    for (uint32_t type = 0; type < memory.memoryTypeCount; ++type) {
      if ((allowed >> type & 1) != 0 &&
          (memory.memoryTypes[type].propertyFlags & wanted) == wanted) {
        return type;
      }
    }
  }
  throw DeviceError("the device has no suitable type of memory");
}

}  // namespace

vk::raii::DeviceMemory allocate_memory(const vk::raii::PhysicalDevice& physical,
                                       const vk::raii::Device& device,
                                       const vk::MemoryRequirements& needs, Residence residence,
                                       const vk::MemoryDedicatedAllocateInfo& owner) {
  const vk::MemoryAllocateFlagsInfo addressed{.pNext = &owner,
                                              .flags = vk::MemoryAllocateFlagBits::eDeviceAddress};
  return {device, vk::MemoryAllocateInfo{
                      .pNext = residence == Residence::kDevice ? &addressed : nullptr,
                      .allocationSize = needs.size,
                      .memoryTypeIndex = memory_type_for(physical.getMemoryProperties(),
                                                         needs.memoryTypeBits, residence)}};
}

VulkanBuffer::VulkanBuffer(const vk::raii::PhysicalDevice& physical, const vk::raii::Device& device,
                           uint64_t bytes, Residence residence) {
  using enum vk::BufferUsageFlagBits;
  const bool on_device = residence == Residence::kDevice;
  vk::BufferUsageFlags usage = eTransferSrc | eTransferDst;
  if (on_device)
    usage |= eStorageBuffer | eUniformBuffer | eStorageTexelBuffer | eUniformTexelBuffer |
             eIndirectBuffer | eShaderDeviceAddress;
  buffer_ = vk::raii::Buffer(device, vk::BufferCreateInfo{.size = bytes, .usage = usage});

  memory_ = allocate_memory(physical, device, buffer_.getMemoryRequirements(), residence,
                            {.buffer = *buffer_});
  buffer_.bindMemory(*memory_, 0);
  if (on_device) {
    address_ = device.getBufferAddress({.buffer = *buffer_});
  } else {
    mapped_ = {static_cast<std::byte*>(memory_.mapMemory(0, bytes)), bytes};
  }
}

}  // namespace gpubench
