#pragma once

#include <vulkan/vulkan_core.h>

#include "plan/device_info.hpp"

namespace gpubench {

// What the properties of a Vulkan 1.2 device tell a planner: its kind, its limits, and whether it
// has the subgroup operations. Without `size_control`, subgroup sizes count as fixed.
struct DeviceQuery {
  PFN_vkGetPhysicalDeviceProperties2 get_properties = nullptr;
  VkPhysicalDevice device = VK_NULL_HANDLE;
  bool has_subgroup_sizes = false;   // VK_EXT_subgroup_size_control, or Vulkan 1.3
  bool has_multiprocessors = false;  // VK_NV_shader_sm_builtins
  bool size_control = false;         // the feature is enabled
};

struct QueriedDevice {
  DeviceInfo info;
  bool lanes_may_vary = false;  // and cannot be pinned
  bool may_cut_loops = false;
};

DeviceType type_of(VkPhysicalDeviceType type);
QueriedDevice query_device(const DeviceQuery& query);

}  // namespace gpubench
