#include "gpu/spirv_features.hpp"

namespace gpubench {

std::set<std::string_view> spirv_features(const vk::raii::PhysicalDevice& device,
                                          const FeatureChain& chain) {
  const auto properties =
      device.getProperties2<vk::PhysicalDeviceProperties2, vk::PhysicalDeviceVulkan11Properties,
                            vk::PhysicalDeviceVulkan12Properties>();
  const auto& subgroups = properties.get<vk::PhysicalDeviceVulkan11Properties>();
  const auto& floats = properties.get<vk::PhysicalDeviceVulkan12Properties>();
  const auto is_13 =
      static_cast<vk::Bool32>(properties.get().properties.apiVersion >= VK_API_VERSION_1_3);
  const vk::Bool32 dots =
      chain.get<vk::PhysicalDeviceShaderIntegerDotProductFeatures>().shaderIntegerDotProduct;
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
    return static_cast<vk::Bool32>(
        (subgroups.subgroupSupportedStages & vk::ShaderStageFlagBits::eCompute) &&
        (subgroups.subgroupSupportedOperations & bit));
  };

  // These are part of Vulkan 1.2, or are taken out of the module before the driver sees it.
  std::set<std::string_view> names{"SPIR-V 1.0",
                                   "SPIR-V 1.1",
                                   "SPIR-V 1.2",
                                   "SPIR-V 1.3",
                                   "SPIR-V 1.4",
                                   "SPIR-V 1.5",
                                   "Shader",
                                   "ImageQuery",
                                   "DerivativeControl",
                                   "Sampled1D",
                                   "Image1D",
                                   "SampledBuffer",
                                   "ImageBuffer",
                                   "StorageImageExtendedFormats",
                                   "SPV_KHR_float_controls",
                                   "SPV_KHR_shader_draw_parameters",
                                   "SPV_EXT_physical_storage_buffer",
                                   "SPV_KHR_non_semantic_info",
                                   "SPV_GOOGLE_decorate_string",
                                   "SPV_GOOGLE_hlsl_functionality1",
                                   "SPV_GOOGLE_user_type",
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
           {"SPIR-V 1.6", is_13},
           {"LocalSizeId", chain.get<vk::PhysicalDeviceMaintenance4Features>().maintenance4},
           {"SPV_KHR_integer_dot_product", dots},
           {"DotProduct", dots},
           {"DotProductInputAll", dots},
           {"DotProductInput4x8Bit", dots},
           {"DotProductInput4x8BitPacked", dots},
           {"DenormPreserve", floats.shaderDenormPreserveFloat32},
           {"DenormFlushToZero", floats.shaderDenormFlushToZeroFloat32},
           {"SignedZeroInfNanPreserve", floats.shaderSignedZeroInfNanPreserveFloat32},
           {"RoundingModeRTE", floats.shaderRoundingModeRTEFloat32},
           {"RoundingModeRTZ", floats.shaderRoundingModeRTZFloat32},
           {"DrawParameters", v11.shaderDrawParameters},
           {"ImageGatherExtended", core.shaderImageGatherExtended},
           {"StorageImageReadWithoutFormat", core.shaderStorageImageReadWithoutFormat | is_13},
           {"StorageImageWriteWithoutFormat", core.shaderStorageImageWriteWithoutFormat | is_13},
           {"UniformBufferArrayDynamicIndexing", core.shaderUniformBufferArrayDynamicIndexing},
           {"StorageBufferArrayDynamicIndexing", core.shaderStorageBufferArrayDynamicIndexing},
           {"SampledImageArrayDynamicIndexing", core.shaderSampledImageArrayDynamicIndexing},
           {"StorageImageArrayDynamicIndexing", core.shaderStorageImageArrayDynamicIndexing},
           {"ShaderNonUniform", v12.descriptorIndexing},
           {"StorageBufferArrayNonUniformIndexing", v12.shaderStorageBufferArrayNonUniformIndexing},
           {"SampledImageArrayNonUniformIndexing", v12.shaderSampledImageArrayNonUniformIndexing},
           {"StorageImageArrayNonUniformIndexing", v12.shaderStorageImageArrayNonUniformIndexing},
           {"StoragePushConstant8", v12.storagePushConstant8},
           {"StoragePushConstant16", v11.storagePushConstant16},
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
           {"SPV_KHR_subgroup_uniform_control_flow",
            chain.get<vk::PhysicalDeviceShaderSubgroupUniformControlFlowFeaturesKHR>()
                .shaderSubgroupUniformControlFlow},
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
