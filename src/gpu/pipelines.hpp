#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <span>
#include <string>

#include "execute/device.hpp"
#include "gpu/adapter.hpp"

namespace gpubench {

// For one shader.
inline constexpr uint32_t kMostSets = 8;
inline constexpr uint32_t kMostDescriptors = 64;

// By ResourceKind.
inline constexpr std::array kDescriptorTypes{
    vk::DescriptorType::eStorageBuffer,        vk::DescriptorType::eUniformBuffer,
    vk::DescriptorType::eStorageTexelBuffer,   vk::DescriptorType::eUniformTexelBuffer,
    vk::DescriptorType::eStorageImage,         vk::DescriptorType::eSampledImage,
    vk::DescriptorType::eCombinedImageSampler, vk::DescriptorType::eSampler};

inline vk::DescriptorType descriptor_type(const Resource& resource) {
  return kDescriptorTypes.at(static_cast<size_t>(resource.kind));
}

struct VulkanPipeline final : Pipeline {
  std::vector<vk::raii::DescriptorSetLayout> set_layouts;
  vk::raii::PipelineLayout layout = nullptr;
  vk::raii::Pipeline handle = nullptr;
};

// Builds pipelines, from any thread, and keeps the recent ones.
class Pipelines {
 public:
  Pipelines(const Adapter& adapter, const vk::raii::Device& device, DeviceOptions options);

  [[nodiscard]] std::shared_ptr<const Pipeline> get(const Kernel& kernel);

 private:
  [[nodiscard]] std::shared_ptr<const Pipeline> build(const Kernel& kernel) const;
  [[nodiscard]] std::map<std::string, uint64_t> statistics_of(vk::Pipeline pipeline) const;

  const Adapter& adapter_;
  const vk::raii::Device& device_;
  DeviceOptions options_;

  using Cache = std::map<Kernel, std::shared_ptr<const Pipeline>>;
  std::mutex mutex_;
  Cache recent_;
  Cache older_;
};

}  // namespace gpubench
