#pragma once

#include "execute/device.hpp"
#include "gpu/vulkan.hpp"

namespace gpubench {

// An image with an allocation, views and a sampler of its own. Its layout is always the general
// one.
class VulkanImage final : public Image {
 public:
  VulkanImage(const vk::raii::PhysicalDevice& physical, const vk::raii::Device& device,
              const ImageShape& shape);

  [[nodiscard]] vk::DescriptorImageInfo descriptor(const Resource& resource) const {
    return {*sampler_, resource.has_texels() ? *views_.at(resource.view) : vk::ImageView(),
            vk::ImageLayout::eGeneral};
  }
  void record_copy(const vk::raii::CommandBuffer& commands, vk::Buffer texels, uint64_t offset,
                   bool into_image) const;

 private:
  vk::Extent3D extent_;
  uint32_t layers_;
  vk::raii::DeviceMemory memory_ = nullptr;
  vk::raii::Image image_ = nullptr;
  std::map<ViewType, vk::raii::ImageView> views_;
  vk::raii::Sampler sampler_ = nullptr;
};

struct VulkanTexelView final : TexelView {
  VulkanTexelView(const vk::raii::PhysicalDevice& physical, const vk::raii::Device& device,
                  Slice slice, const ImageFormat& format, bool stores);

  vk::raii::BufferView handle = nullptr;
};

}  // namespace gpubench
