#pragma once

#include <optional>
#include <vector>

#include "execute/device.hpp"
#include "gpu/vulkan.hpp"

namespace gpubench {

// A physical device: what it offers, and how to open it.
class Adapter {
 public:
  explicit Adapter(vk::raii::PhysicalDevice device);

  [[nodiscard]] const vk::raii::PhysicalDevice& physical() const { return physical_; }
  [[nodiscard]] const DeviceEntry& entry() const { return entry_; }

  // The description with this queue family's timer. Throws InputError if it cannot be used.
  [[nodiscard]] DeviceInfo info_for(std::optional<uint32_t> queue_family) const;
  [[nodiscard]] vk::raii::Device create_device(uint32_t queue_family) const;

  [[nodiscard]] bool can_require_full_subgroups() const { return full_subgroups_; }
  [[nodiscard]] bool has_statistics() const { return statistics_; }

 private:
  using FeatureChain =
      vk::StructureChain<vk::PhysicalDeviceFeatures2, vk::PhysicalDeviceVulkan12Features,
                         vk::PhysicalDeviceSubgroupSizeControlFeatures,
                         vk::PhysicalDeviceShaderAtomicFloatFeaturesEXT,
                         vk::PhysicalDeviceShaderAtomicFloat2FeaturesEXT,
                         vk::PhysicalDevicePipelineExecutablePropertiesFeaturesKHR>;

  [[nodiscard]] bool offers(std::string_view extension) const;
  void query_features(FeatureChain& chain) const;
  void describe_properties();
  void describe_features();

  vk::raii::PhysicalDevice physical_;
  std::vector<vk::ExtensionProperties> extensions_;
  std::vector<uint32_t> timed_families_;
  DeviceEntry entry_;
  bool full_subgroups_ = false;
  bool statistics_ = false;
};

}  // namespace gpubench
