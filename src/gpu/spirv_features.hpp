#pragma once

#include <set>
#include <string_view>

#include "gpu/vulkan.hpp"

namespace gpubench {

using FeatureChain = vk::StructureChain<
    vk::PhysicalDeviceFeatures2, vk::PhysicalDeviceVulkan11Features,
    vk::PhysicalDeviceVulkan12Features, vk::PhysicalDeviceSubgroupSizeControlFeatures,
    vk::PhysicalDeviceShaderAtomicFloatFeaturesEXT, vk::PhysicalDeviceShaderAtomicFloat2FeaturesEXT,
    vk::PhysicalDevicePipelineExecutablePropertiesFeaturesKHR>;

// The SPIR-V capabilities and extensions that a compute shader may declare with these features.
std::set<std::string_view> spirv_features(const FeatureChain& chain,
                                          vk::SubgroupFeatureFlags subgroups);

}  // namespace gpubench
