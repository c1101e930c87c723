#pragma once

#include <set>
#include <string_view>

#include "gpu/vulkan.hpp"

namespace gpubench {

using FeatureChain = vk::StructureChain<
    vk::PhysicalDeviceFeatures2, vk::PhysicalDeviceVulkan11Features,
    vk::PhysicalDeviceVulkan12Features, vk::PhysicalDeviceSubgroupSizeControlFeatures,
    vk::PhysicalDeviceShaderAtomicFloatFeaturesEXT, vk::PhysicalDeviceShaderAtomicFloat2FeaturesEXT,
    vk::PhysicalDevicePipelineExecutablePropertiesFeaturesKHR,
    vk::PhysicalDeviceMaintenance4Features, vk::PhysicalDeviceShaderIntegerDotProductFeatures,
    vk::PhysicalDeviceZeroInitializeWorkgroupMemoryFeatures,
    vk::PhysicalDeviceShaderSubgroupUniformControlFlowFeaturesKHR>;

// The SPIR-V versions, capabilities and extensions that a compute shader may declare on the device,
// which has these features.
std::set<std::string_view> spirv_features(const vk::raii::PhysicalDevice& device,
                                          const FeatureChain& chain);

}  // namespace gpubench
