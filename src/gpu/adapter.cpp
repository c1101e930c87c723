#include "gpu/adapter.hpp"

#include <array>
#include <map>

#include <fmt/ranges.h>

#include "base/numeric.hpp"
#include "runtime/device_query.hpp"
#include "support/text.hpp"

namespace gpubench {
namespace {

constexpr std::array kOptionalExtensions{
    VK_EXT_SUBGROUP_SIZE_CONTROL_EXTENSION_NAME,
    VK_EXT_SHADER_ATOMIC_FLOAT_EXTENSION_NAME,
    VK_EXT_SHADER_ATOMIC_FLOAT_2_EXTENSION_NAME,
    VK_KHR_PIPELINE_EXECUTABLE_PROPERTIES_EXTENSION_NAME,
    VK_KHR_SHADER_SUBGROUP_UNIFORM_CONTROL_FLOW_EXTENSION_NAME,
    "VK_KHR_portability_subset",  // must be enabled wherever it is offered
};

std::string vendor_name(uint32_t id) {
  static const std::map<uint32_t, std::string> names{
      {0x1002, "AMD"},      {0x1010, "Imagination"}, {0x106B, "Apple"},
      {0x10DE, "NVIDIA"},   {0x13B5, "Arm"},         {0x1AE0, "Google"},
      {0x5143, "Qualcomm"}, {0x8086, "Intel"},       {VK_VENDOR_ID_MESA, "Mesa"}};
  const auto name = names.find(id);
  return name != names.end() ? name->second : fmt::format("{:#x}", id);
}

std::string version_text(uint32_t version) {
  return fmt::format("{}.{}.{}", VK_API_VERSION_MAJOR(version), VK_API_VERSION_MINOR(version),
                     VK_API_VERSION_PATCH(version));
}

}  // namespace

Adapter::Adapter(vk::raii::PhysicalDevice device)
    : physical_(std::move(device)), extensions_(physical_.enumerateDeviceExtensionProperties()) {
  const vk::PhysicalDeviceProperties properties = physical_.getProperties();
  entry_.info.identity = {.name = properties.deviceName.data(),
                          .type = type_of(static_cast<VkPhysicalDeviceType>(properties.deviceType)),
                          .vendor = vendor_name(properties.vendorID),
                          .vendor_id = properties.vendorID,
                          .device_id = properties.deviceID,
                          .api = "Vulkan " + version_text(properties.apiVersion),
                          .driver_version = version_text(properties.driverVersion)};
  if (properties.apiVersion < VK_API_VERSION_1_2) {
    entry_.defect =
        fmt::format("it has {}, and 1.2 is needed; update its driver", entry_.info.identity.api);
    return;
  }

  const auto families = physical_.getQueueFamilyProperties();
  for (uint32_t family = 0; family < families.size(); ++family) {
    if ((families[family].queueFlags & vk::QueueFlagBits::eCompute) &&
        families[family].timestampValidBits > 0 && properties.limits.timestampPeriod > 0) {
      timed_families_.push_back(family);
    }
  }
  if (timed_families_.empty()) {
    entry_.defect = "no compute queue has timestamps; update its driver or choose another --device";
  }
  describe_properties();
  describe_features();
}

bool Adapter::offers(std::string_view extension) const {
  return has_extension(extensions_, extension);
}

// Of the largest local heap, less what other processes hold where the driver tells.
uint64_t Adapter::memory_budget() const {
  const vk::PhysicalDeviceMemoryProperties memory = physical_.getMemoryProperties();
  std::optional<vk::PhysicalDeviceMemoryBudgetPropertiesEXT> budget;
  if (offers(VK_EXT_MEMORY_BUDGET_EXTENSION_NAME)) {
    using Budget = vk::PhysicalDeviceMemoryBudgetPropertiesEXT;
    budget =
        physical_.getMemoryProperties2<vk::PhysicalDeviceMemoryProperties2, Budget>().get<Budget>();
  }
  uint64_t largest = 0;
  for (uint32_t index = 0; index < memory.memoryHeapCount; ++index) {
    const vk::MemoryHeap& heap = memory.memoryHeaps[index];
    if (heap.flags & vk::MemoryHeapFlagBits::eDeviceLocal) {
      largest = std::max(largest, budget ? budget->heapBudget[index] : heap.size);
    }
  }
  return largest;
}

void Adapter::query_features(FeatureChain& chain) const {
  if (!offers(VK_EXT_SUBGROUP_SIZE_CONTROL_EXTENSION_NAME)) {
    chain.unlink<vk::PhysicalDeviceSubgroupSizeControlFeatures>();
  }
  if (!offers(VK_EXT_SHADER_ATOMIC_FLOAT_EXTENSION_NAME)) {
    chain.unlink<vk::PhysicalDeviceShaderAtomicFloatFeaturesEXT>();
  }
  if (!offers(VK_EXT_SHADER_ATOMIC_FLOAT_2_EXTENSION_NAME)) {
    chain.unlink<vk::PhysicalDeviceShaderAtomicFloat2FeaturesEXT>();
  }
  if (!offers(VK_KHR_PIPELINE_EXECUTABLE_PROPERTIES_EXTENSION_NAME)) {
    chain.unlink<vk::PhysicalDevicePipelineExecutablePropertiesFeaturesKHR>();
  }
  if (!offers(VK_KHR_SHADER_SUBGROUP_UNIFORM_CONTROL_FLOW_EXTENSION_NAME)) {
    chain.unlink<vk::PhysicalDeviceShaderSubgroupUniformControlFlowFeaturesKHR>();
  }
  if (physical_.getProperties().apiVersion < VK_API_VERSION_1_3) {
    chain.unlink<vk::PhysicalDeviceMaintenance4Features>();
    chain.unlink<vk::PhysicalDeviceShaderIntegerDotProductFeatures>();
    chain.unlink<vk::PhysicalDeviceZeroInitializeWorkgroupMemoryFeatures>();
  }
  physical_.getDispatcher()->vkGetPhysicalDeviceFeatures2(
      *physical_,
      &static_cast<VkPhysicalDeviceFeatures2&>(chain.get<vk::PhysicalDeviceFeatures2>()));
  // Enabled without its device scope, the memory model would forbid the look-back's atomics.
  auto& v12 = chain.get<vk::PhysicalDeviceVulkan12Features>();
  if (v12.vulkanMemoryModelDeviceScope == VK_FALSE)
    v12.vulkanMemoryModel = v12.vulkanMemoryModelAvailabilityVisibilityChains = VK_FALSE;
}

void Adapter::describe_properties() {
  const auto chain =
      physical_.getProperties2<vk::PhysicalDeviceProperties2, vk::PhysicalDeviceVulkan11Properties,
                               vk::PhysicalDeviceVulkan12Properties>();
  const vk::PhysicalDeviceLimits& limits = chain.get().properties.limits;
  const auto& v11 = chain.get<vk::PhysicalDeviceVulkan11Properties>();
  const auto& v12 = chain.get<vk::PhysicalDeviceVulkan12Properties>();
  DeviceInfo& info = entry_.info;
  info.identity.uuid = uuid_text(v11.deviceUUID);
  info.identity.driver_name = v12.driverName.data();
  // Each vendor packs its version number in its own way, but most also spell it out.
  if (v12.driverInfo.front() != '\0') info.identity.driver_version = v12.driverInfo.data();
  info.timer.tick_ns = limits.timestampPeriod;
}

void Adapter::describe_features() {
  FeatureChain chain;
  query_features(chain);
  const vk::PhysicalDeviceFeatures& core = chain.get().features;
  const auto& v12 = chain.get<vk::PhysicalDeviceVulkan12Features>();
  const auto& add = chain.get<vk::PhysicalDeviceShaderAtomicFloatFeaturesEXT>();
  const auto& min_max = chain.get<vk::PhysicalDeviceShaderAtomicFloat2FeaturesEXT>();
  for (const auto& [feature, offered] : std::initializer_list<std::pair<Feature, vk::Bool32>>{
           {Feature::kReconvergence,
            chain.get<vk::PhysicalDeviceShaderSubgroupUniformControlFlowFeaturesKHR>()
                .shaderSubgroupUniformControlFlow},
           {Feature::kInt64, core.shaderInt64},
           {Feature::kFloat64, core.shaderFloat64},
           {Feature::kSubgroupInt64, v12.shaderSubgroupExtendedTypes},
           {Feature::kInt64Atomics, v12.shaderBufferInt64Atomics},
           {Feature::kFloat32AtomicAdd, add.shaderBufferFloat32AtomicAdd},
           {Feature::kFloat64AtomicAdd, add.shaderBufferFloat64AtomicAdd},
           {Feature::kFloat32AtomicMinMax, min_max.shaderBufferFloat32AtomicMinMax},
           {Feature::kFloat64AtomicMinMax, min_max.shaderBufferFloat64AtomicMinMax}}) {
    if (offered == VK_TRUE) entry_.info.features.insert(feature);
  }
  spirv_features_ = spirv_features(physical_, chain);
  if (v12.bufferDeviceAddress != VK_TRUE) {
    entry_.defect = "it lacks bufferDeviceAddress; update its driver";
  }
  statistics_ = chain.get<vk::PhysicalDevicePipelineExecutablePropertiesFeaturesKHR>()
                    .pipelineExecutableInfo == VK_TRUE;

  const auto& control = chain.get<vk::PhysicalDeviceSubgroupSizeControlFeatures>();
  full_subgroups_ = control.computeFullSubgroups == VK_TRUE;
  const DeviceInfo queried =
      query_device({.get_properties = physical_.getDispatcher()->vkGetPhysicalDeviceProperties2,
                    .device = *physical_,
                    .has_subgroup_sizes = offers(VK_EXT_SUBGROUP_SIZE_CONTROL_EXTENSION_NAME),
                    .has_multiprocessors = offers(VK_NV_SHADER_SM_BUILTINS_EXTENSION_NAME),
                    .size_control = control.subgroupSizeControl == VK_TRUE})
          .info;
  DeviceInfo& info = entry_.info;
  info.identity.subgroup_size = queried.identity.subgroup_size;
  info.limits = queried.limits;
  info.limits.memory_bytes = memory_budget();
  info.features.insert(queried.features.begin(), queried.features.end());
}

DeviceInfo Adapter::info_for(std::optional<uint32_t> queue_family) const {
  const uint32_t family = queue_family.value_or(timed_families_.at(0));
  if (std::ranges::count(timed_families_, family) == 0) {
    throw InputError("--queue-family: found {}; expected one with compute and timestamps: {}",
                     family, fmt::join(timed_families_, ", "));
  }
  DeviceInfo info = entry_.info;
  info.identity.queue_family = family;
  info.timer.valid_bits = physical_.getQueueFamilyProperties()[family].timestampValidBits;
  return info;
}

vk::raii::Device Adapter::create_device(uint32_t queue_family) const {
  FeatureChain features;
  query_features(features);
  // Everything offered is enabled, but for what slows kernels down.
  features.get().features.robustBufferAccess = VK_FALSE;
  auto& v12 = features.get<vk::PhysicalDeviceVulkan12Features>();
  v12.bufferDeviceAddressCaptureReplay = VK_FALSE;
  v12.bufferDeviceAddressMultiDevice = VK_FALSE;

  std::vector<const char*> extensions;
  std::ranges::copy_if(kOptionalExtensions, std::back_inserter(extensions),
                       [&](const char* name) { return offers(name); });
  const float priority = 1;
  const vk::DeviceQueueCreateInfo queue{
      .queueFamilyIndex = queue_family, .queueCount = 1, .pQueuePriorities = &priority};
  return {physical_,
          vk::DeviceCreateInfo{.pNext = &features.get(),
                               .queueCreateInfoCount = 1,
                               .pQueueCreateInfos = &queue,
                               .enabledExtensionCount = static_cast<uint32_t>(extensions.size()),
                               .ppEnabledExtensionNames = extensions.data()}};
}

}  // namespace gpubench
