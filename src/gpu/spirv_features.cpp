#include "gpu/spirv_features.hpp"

namespace gpubench {

std::set<std::string_view> spirv_features(const FeatureChain& chain,
                                          vk::SubgroupFeatureFlags subgroups) {
  const vk::PhysicalDeviceFeatures& core = chain.get().features;
  const auto& v11 = chain.get<vk::PhysicalDeviceVulkan11Features>();
  const auto& v12 = chain.get<vk::PhysicalDeviceVulkan12Features>();
  const auto& add = chain.get<vk::PhysicalDeviceShaderAtomicFloatFeaturesEXT>();
  const auto& min_max = chain.get<vk::PhysicalDeviceShaderAtomicFloat2FeaturesEXT>();
  const vk::Bool32 adds32 = add.shaderBufferFloat32AtomicAdd | add.shaderSharedFloat32AtomicAdd;
  const vk::Bool32 orders32 =
      min_max.shaderBufferFloat32AtomicMinMax | min_max.shaderSharedFloat32AtomicMinMax;
  using enum vk::SubgroupFeatureFlagBits;
  const auto has = [&](vk::SubgroupFeatureFlagBits bit) {
    return static_cast<vk::Bool32>(subgroups & bit);
  };

  // These are part of Vulkan 1.2.
  std::set<std::string_view> names{"Shader",
                                   "Matrix",
                                   "SPV_KHR_storage_buffer_storage_class",
                                   "SPV_KHR_variable_pointers",
                                   "SPV_KHR_8bit_storage",
                                   "SPV_KHR_16bit_storage",
                                   "SPV_KHR_vulkan_memory_model",
                                   "SPV_KHR_physical_storage_buffer",
                                   "SPV_EXT_descriptor_indexing",
                                   "SPV_KHR_no_integer_wrap_decoration"};
  for (const auto& [name, offered] : std::initializer_list<std::pair<std::string_view, vk::Bool32>>{
           {"Int8", v12.shaderInt8},
           {"Int16", core.shaderInt16},
           {"Int64", core.shaderInt64},
           {"Float16", v12.shaderFloat16},
           {"Float64", core.shaderFloat64},
           {"Int64Atomics", v12.shaderBufferInt64Atomics | v12.shaderSharedInt64Atomics},
           {"SPV_EXT_shader_atomic_float_add", adds32},
           {"AtomicFloat32AddEXT", adds32},
           {"AtomicFloat64AddEXT", add.shaderBufferFloat64AtomicAdd},
           {"SPV_EXT_shader_atomic_float_min_max", orders32},
           {"AtomicFloat32MinMaxEXT", orders32},
           {"AtomicFloat64MinMaxEXT", min_max.shaderBufferFloat64AtomicMinMax},
           {"StorageBuffer8BitAccess", v12.storageBuffer8BitAccess},
           {"UniformAndStorageBuffer8BitAccess", v12.uniformAndStorageBuffer8BitAccess},
           {"StorageBuffer16BitAccess", v11.storageBuffer16BitAccess},
           {"UniformAndStorageBuffer16BitAccess", v11.uniformAndStorageBuffer16BitAccess},
           {"VariablePointers", v11.variablePointers},
           {"VariablePointersStorageBuffer", v11.variablePointersStorageBuffer},
           {"VulkanMemoryModel", v12.vulkanMemoryModel},
           {"VulkanMemoryModelDeviceScope", v12.vulkanMemoryModelDeviceScope},
           {"PhysicalStorageBufferAddresses", v12.bufferDeviceAddress},
           {"GroupNonUniform", has(eBasic)},
           {"GroupNonUniformVote", has(eVote)},
           {"GroupNonUniformArithmetic", has(eArithmetic)},
           {"GroupNonUniformBallot", has(eBallot)},
           {"GroupNonUniformShuffle", has(eShuffle)},
           {"GroupNonUniformShuffleRelative", has(eShuffleRelative)},
           {"GroupNonUniformClustered", has(eClustered)},
           {"GroupNonUniformQuad", has(eQuad)}}) {
    if (offered != VK_FALSE) names.insert(name);
  }
  return names;
}

}  // namespace gpubench
