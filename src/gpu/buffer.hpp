#pragma once

#include <cstdint>
#include <span>

#include "execute/device.hpp"
#include "gpu/vulkan.hpp"

namespace gpubench {

enum class Residence : uint8_t { kDevice, kHost };

// On the device, memory for `owner` alone. In any other, NVIDIA's scattered atomics take up to 1.7
// times as long.
vk::raii::DeviceMemory allocate_memory(const vk::raii::PhysicalDevice& physical,
                                       const vk::raii::Device& device,
                                       const vk::MemoryRequirements& needs, Residence residence,
                                       const vk::MemoryDedicatedAllocateInfo& owner);

// A buffer with an allocation of its own.
class VulkanBuffer final : public Buffer {
 public:
  VulkanBuffer(const vk::raii::PhysicalDevice& physical, const vk::raii::Device& device,
               uint64_t bytes, Residence residence);

  [[nodiscard]] uint64_t address() const override { return address_; }
  [[nodiscard]] vk::Buffer handle() const { return *buffer_; }
  [[nodiscard]] std::span<std::byte> mapped() const { return mapped_; }

 private:
  vk::raii::DeviceMemory memory_ = nullptr;
  vk::raii::Buffer buffer_ = nullptr;
  uint64_t address_ = 0;
  std::span<std::byte> mapped_;
};

inline vk::Buffer handle_of(const Slice& slice) {
  return dynamic_cast<const VulkanBuffer&>(*slice.buffer).handle();
}

}  // namespace gpubench
