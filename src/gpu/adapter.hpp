#pragma once

#include <optional>
#include <vector>

#include "execute/device.hpp"
#include "gpu/spirv_features.hpp"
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
  [[nodiscard]] bool allows_in_spirv(std::string_view name) const {
    return spirv_features_.contains(name);
  }

 private:
  [[nodiscard]] bool offers(std::string_view extension) const;
  [[nodiscard]] uint64_t memory_budget() const;
  void query_features(FeatureChain& chain) const;
  void describe_properties();
  void describe_features();

  vk::raii::PhysicalDevice physical_;
  std::vector<vk::ExtensionProperties> extensions_;
  std::vector<uint32_t> timed_families_;
  DeviceEntry entry_;
  std::set<std::string_view> spirv_features_;
  bool full_subgroups_ = false;
  bool statistics_ = false;
};

}  // namespace gpubench
