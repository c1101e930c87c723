#pragma once

#include <algorithm>
#include <string_view>
#include <vector>

#include <vulkan/vulkan_raii.hpp>

#include "base/error.hpp"

namespace gpubench {

// Shared with each device, so that one which is never closed keeps its driver loaded.
struct VulkanInstance {
  vk::raii::Context context;
  vk::raii::Instance handle = nullptr;
  bool has_labels = false;
};

inline bool has_extension(const std::vector<vk::ExtensionProperties>& extensions,
                          std::string_view name) {
  return std::ranges::any_of(extensions, [&](const vk::ExtensionProperties& extension) {
    return name == extension.extensionName.data();
  });
}

// Keeps Vulkan's exceptions from leaving this folder.
template <class Call>
auto translating_errors(const Call& call) {
  try {
    return call();
  } catch (const vk::SystemError& error) {
    throw DeviceError("{}", error.what());
  }
}

}  // namespace gpubench
