#include "runtime/device_query.hpp"

#include <algorithm>
#include <utility>

#include "base/numeric.hpp"

namespace gpubench {
namespace {

bool has_subgroup_operations(const VkPhysicalDeviceVulkan11Properties& properties) {
  constexpr VkSubgroupFeatureFlags kNeeded =
      VK_SUBGROUP_FEATURE_BASIC_BIT | VK_SUBGROUP_FEATURE_VOTE_BIT |
      VK_SUBGROUP_FEATURE_ARITHMETIC_BIT | VK_SUBGROUP_FEATURE_BALLOT_BIT |
      VK_SUBGROUP_FEATURE_SHUFFLE_BIT | VK_SUBGROUP_FEATURE_SHUFFLE_RELATIVE_BIT;
  return (properties.subgroupSupportedOperations & kNeeded) == kNeeded &&
         (properties.subgroupSupportedStages & VK_SHADER_STAGE_COMPUTE_BIT) != 0 &&
         properties.subgroupSize >= 4;
}

}  // namespace

DeviceType type_of(VkPhysicalDeviceType type) {
  switch (type) {
    case VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU:
      return DeviceType::kDiscrete;
    case VK_PHYSICAL_DEVICE_TYPE_INTEGRATED_GPU:
      return DeviceType::kIntegrated;
    case VK_PHYSICAL_DEVICE_TYPE_VIRTUAL_GPU:
      return DeviceType::kVirtual;
    case VK_PHYSICAL_DEVICE_TYPE_CPU:
      return DeviceType::kCpu;
    default:
      return DeviceType::kOther;
  }
}

QueriedDevice query_device(const DeviceQuery& query) {
  VkPhysicalDeviceProperties2 all{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2};
  VkPhysicalDeviceVulkan11Properties v11{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_1_PROPERTIES};
  // NOLINTNEXTLINE(bugprone-invalid-enum-default-initialization): the driver fills it in
  VkPhysicalDeviceVulkan12Properties v12{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_PROPERTIES};
  VkPhysicalDeviceSubgroupSizeControlProperties sizes{
      VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SUBGROUP_SIZE_CONTROL_PROPERTIES};
  VkPhysicalDeviceShaderSMBuiltinsPropertiesNV multiprocessors{
      VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SHADER_SM_BUILTINS_PROPERTIES_NV};
  const auto ask_for = [&](auto& part) { part.pNext = std::exchange(all.pNext, &part); };
  ask_for(v11);
  ask_for(v12);
  if (query.has_subgroup_sizes) ask_for(sizes);
  if (query.has_multiprocessors) ask_for(multiprocessors);
  query.get_properties(query.device, &all);

  const VkPhysicalDeviceLimits& limits = all.properties.limits;
  DeviceInfo info{.identity = {.type = type_of(all.properties.deviceType),
                               .vendor_id = all.properties.vendorID,
                               .subgroup_size = v11.subgroupSize},
                  .limits = {.group_size = std::min(limits.maxComputeWorkGroupInvocations,
                                                    limits.maxComputeWorkGroupSize[0]),
                             .groups_x = limits.maxComputeWorkGroupCount[0],
                             .groups_y = limits.maxComputeWorkGroupCount[1],
                             .shared_bytes = limits.maxComputeSharedMemorySize,
                             // Drivers may compute offsets within a buffer in 32 bits.
                             .buffer_bytes = std::min(v11.maxMemoryAllocationSize, 4 * kGiB),
                             .binding_bytes = limits.maxStorageBufferRange,
                             .least_subgroup_size = v11.subgroupSize,
                             .most_subgroup_size = v11.subgroupSize}};
  if (query.has_multiprocessors) info.limits.multiprocessors = multiprocessors.shaderSMCount;
  if (has_subgroup_operations(v11)) info.features.insert(Feature::kSubgroups);
  if (v12.shaderSignedZeroInfNanPreserveFloat32 == VK_TRUE)
    info.features.insert(Feature::kFloat32Infinities);
  if (v12.shaderSignedZeroInfNanPreserveFloat64 == VK_TRUE)
    info.features.insert(Feature::kFloat64Infinities);
  const bool pins =
      query.size_control && (sizes.requiredSubgroupSizeStages & VK_SHADER_STAGE_COMPUTE_BIT) != 0;
  if (pins) {
    info.limits.least_subgroup_size = sizes.minSubgroupSize;
    info.limits.most_subgroup_size = sizes.maxSubgroupSize;
    info.limits.pinned_subgroups_per_group = sizes.maxComputeWorkgroupSubgroups;
  }
  return {.info = std::move(info),
          .lanes_may_vary = !pins && sizes.minSubgroupSize < sizes.maxSubgroupSize,
          .may_cut_loops = v12.driverID == VK_DRIVER_ID_MESA_LLVMPIPE};
}

}  // namespace gpubench
