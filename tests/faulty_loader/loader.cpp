// Stands in for the Vulkan loader, passes every call on to the real one, and injects the fault that
// the environment names:
//
//   FAULT        lose, lose-for-good, hang or crash, which strike a submission; or starve,
//                small-heap, old, no-timestamps, late-timestamps, no-infinities, no-device-scope,
//                radv or lanes
//   FAULT_LANES  the subgroup size that the device then claims
//   FAULT_PASS   the label of the pass whose submissions are struck
//   FAULT_SPARE  how many of those each device gets through first
#include <algorithm>
#include <atomic>
#include <cstdlib>
#include <string>
#include <string_view>

#include <dlfcn.h>
#include <vulkan/vulkan.h>

namespace {

constexpr VkDeviceSize kMiB = VkDeviceSize{1} << 20;

std::string_view setting(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

bool fault_is(std::string_view kind) { return setting("FAULT") == kind; }

// The real function that `Hook` stands in for.
template <auto Hook>
decltype(Hook) real = nullptr;

std::atomic<bool> pass_is_recorded = false;
std::atomic<long> submissions_spared = 0;
std::atomic<bool> is_struck = false;

void begin_label(VkCommandBuffer commands, const VkDebugUtilsLabelEXT* label) {
  if (setting("FAULT_PASS") == label->pLabelName) pass_is_recorded = true;
  real<begin_label>(commands, label);
}

VkResult wait_for_fences(VkDevice device, uint32_t count, const VkFence* fences, VkBool32 all,
                         uint64_t timeout) {
  const bool strikes = pass_is_recorded.exchange(false) &&
                       submissions_spared++ >= std::stol(std::string(setting("FAULT_SPARE")));
  is_struck = is_struck || strikes;
  // Work that is struck really finishes, so that the driver beneath stays sound.
  const VkResult result =
      real<wait_for_fences>(device, count, fences, all, is_struck ? UINT64_MAX : timeout);
  if (!is_struck) return result;
  if (fault_is("crash")) std::abort();
  return fault_is("hang") ? VK_TIMEOUT : VK_ERROR_DEVICE_LOST;
}

VkResult create_device(VkPhysicalDevice physical, const VkDeviceCreateInfo* info,
                       const VkAllocationCallbacks* callbacks, VkDevice* device) {
  if (is_struck && fault_is("lose-for-good")) return VK_ERROR_INITIALIZATION_FAILED;
  is_struck = false;
  submissions_spared = 0;
  return real<create_device>(physical, info, callbacks, device);
}

VkResult allocate_memory(VkDevice device, const VkMemoryAllocateInfo* info,
                         const VkAllocationCallbacks* callbacks, VkDeviceMemory* memory) {
  const bool is_on_device = info->pNext != nullptr;
  if (fault_is("starve") && is_on_device && info->allocationSize > kMiB)
    return VK_ERROR_OUT_OF_DEVICE_MEMORY;
  return real<allocate_memory>(device, info, callbacks, memory);
}

void memory_properties(VkPhysicalDevice physical, VkPhysicalDeviceMemoryProperties* properties) {
  real<memory_properties>(physical, properties);
  if (fault_is("small-heap")) properties->memoryHeaps[0].size = kMiB;
}

void memory_properties_2(VkPhysicalDevice physical, VkPhysicalDeviceMemoryProperties2* properties) {
  real<memory_properties_2>(physical, properties);
  auto* const budget = static_cast<VkPhysicalDeviceMemoryBudgetPropertiesEXT*>(properties->pNext);
  if (fault_is("small-heap") && budget != nullptr) budget->heapBudget[0] = kMiB;
}

void device_properties(VkPhysicalDevice physical, VkPhysicalDeviceProperties* properties) {
  real<device_properties>(physical, properties);
  if (fault_is("old")) properties->apiVersion = VK_API_VERSION_1_1;
}

void device_properties_2(VkPhysicalDevice physical, VkPhysicalDeviceProperties2* properties) {
  real<device_properties_2>(physical, properties);
  for (auto* part = static_cast<VkBaseOutStructure*>(properties->pNext); part != nullptr;
       part = part->pNext) {
    if (fault_is("lanes") && part->sType == VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_1_PROPERTIES)
      reinterpret_cast<VkPhysicalDeviceVulkan11Properties*>(part)->subgroupSize =
          std::stoi(std::string(setting("FAULT_LANES")));
    if (fault_is("lanes") &&
        part->sType == VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SUBGROUP_SIZE_CONTROL_PROPERTIES)
      reinterpret_cast<VkPhysicalDeviceSubgroupSizeControlProperties*>(part)
          ->requiredSubgroupSizeStages = 0;
    if (fault_is("no-infinities") &&
        part->sType == VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_PROPERTIES) {
      auto* const v12 = reinterpret_cast<VkPhysicalDeviceVulkan12Properties*>(part);
      v12->shaderSignedZeroInfNanPreserveFloat32 = v12->shaderSignedZeroInfNanPreserveFloat64 =
          VK_FALSE;
    }
    if (fault_is("radv") && part->sType == VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_PROPERTIES)
      std::ranges::copy("radv",
                        reinterpret_cast<VkPhysicalDeviceVulkan12Properties*>(part)->driverName);
  }
}

void device_features_2(VkPhysicalDevice physical, VkPhysicalDeviceFeatures2* features) {
  real<device_features_2>(physical, features);
  for (auto* part = static_cast<VkBaseOutStructure*>(features->pNext); part != nullptr;
       part = part->pNext) {
    if (fault_is("no-device-scope") &&
        part->sType == VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES)
      reinterpret_cast<VkPhysicalDeviceVulkan12Features*>(part)->vulkanMemoryModelDeviceScope =
          VK_FALSE;
  }
}

void queue_families(VkPhysicalDevice physical, uint32_t* count, VkQueueFamilyProperties* families) {
  real<queue_families>(physical, count, families);
  if (families == nullptr || !fault_is("no-timestamps")) return;
  for (uint32_t index = 0; index < *count; ++index) families[index].timestampValidBits = 0;
}

// As if every stamp but a submission's first were taken at its end.
VkResult query_results(VkDevice device, VkQueryPool pool, uint32_t first, uint32_t count,
                       size_t bytes, void* data, VkDeviceSize stride, VkQueryResultFlags flags) {
  const VkResult result =
      real<query_results>(device, pool, first, count, bytes, data, stride, flags);
  auto* const stamps = static_cast<uint64_t*>(data);
  for (uint32_t index = 1; index < count && fault_is("late-timestamps"); ++index)
    stamps[index] = stamps[count - 1] - (count - 1 - index);
  return result;
}

template <auto Hook>
PFN_vkVoidFunction hook(PFN_vkVoidFunction original) {
  real<Hook> = reinterpret_cast<decltype(Hook)>(original);
  return reinterpret_cast<PFN_vkVoidFunction>(Hook);
}

PFN_vkVoidFunction device_function(VkDevice device, const char* name);

PFN_vkVoidFunction hooked(std::string_view name, PFN_vkVoidFunction original) {
  if (original == nullptr) return nullptr;
  if (name == "vkGetDeviceProcAddr") return hook<device_function>(original);
  if (name == "vkCmdBeginDebugUtilsLabelEXT") return hook<begin_label>(original);
  if (name == "vkWaitForFences") return hook<wait_for_fences>(original);
  if (name == "vkGetQueryPoolResults") return hook<query_results>(original);
  if (name == "vkCreateDevice") return hook<create_device>(original);
  if (name == "vkAllocateMemory") return hook<allocate_memory>(original);
  if (name == "vkGetPhysicalDeviceMemoryProperties") return hook<memory_properties>(original);
  if (name == "vkGetPhysicalDeviceMemoryProperties2") return hook<memory_properties_2>(original);
  if (name == "vkGetPhysicalDeviceProperties") return hook<device_properties>(original);
  if (name == "vkGetPhysicalDeviceProperties2") return hook<device_properties_2>(original);
  if (name == "vkGetPhysicalDeviceFeatures2") return hook<device_features_2>(original);
  if (name == "vkGetPhysicalDeviceQueueFamilyProperties") return hook<queue_families>(original);
  return original;
}

PFN_vkVoidFunction device_function(VkDevice device, const char* name) {
  return hooked(name, real<device_function>(device, name));
}

}  // namespace

// NOLINTNEXTLINE(readability-identifier-naming): Vulkan fixes the name
extern "C" PFN_vkVoidFunction vkGetInstanceProcAddr(VkInstance instance, const char* name) {
  static const auto original = reinterpret_cast<PFN_vkGetInstanceProcAddr>(
      dlsym(dlopen(REAL_LOADER, RTLD_NOW), "vkGetInstanceProcAddr"));
  return hooked(name, original(instance, name));
}
