#pragma once

#include "execute/device.hpp"
#include "gpu/vulkan.hpp"

namespace gpubench {

// An image with an allocation, a view and a sampler of its own. Its layout is always the general
// one.
class VulkanImage final : public Image {
 public:
  VulkanImage(const vk::raii::PhysicalDevice& physical, const vk::raii::Device& device,
              const ImageShape& shape);

  [[nodiscard]] vk::DescriptorImageInfo descriptor() const {
    return {*sampler_, *view_, vk::ImageLayout::eGeneral};
  }
  void record_copy(const vk::raii::CommandBuffer& commands, vk::Buffer texels, uint64_t offset,
                   bool into_image) const;

 private:
  vk::Extent3D extent_;
  vk::raii::DeviceMemory memory_ = nullptr;
  vk::raii::Image image_ = nullptr;
  vk::raii::ImageView view_ = nullptr;
  vk::raii::Sampler sampler_ = nullptr;
};

}  // namespace gpubench
