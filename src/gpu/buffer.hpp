#pragma once

#include <cstdint>
#include <span>

#include "execute/device.hpp"
#include "gpu/vulkan.hpp"

namespace gpubench {

enum class Residence : uint8_t { kDevice, kHost };

vk::raii::DeviceMemory allocate_memory(const vk::raii::PhysicalDevice& physical,
                                       const vk::raii::Device& device,
                                       const vk::MemoryRequirements& needs, Residence residence);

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
