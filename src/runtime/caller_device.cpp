#include "runtime/caller_device.hpp"

#include <algorithm>
#include <string_view>
#include <vector>

#include "base/error.hpp"
#include "ops/device_classes.hpp"
#include "runtime/device_query.hpp"

namespace gpubench {
namespace {

template <class Function, class Lookup, class Handle>
void load(Function& function, Lookup lookup, Handle handle, const char* name) {
  function = reinterpret_cast<Function>(lookup(handle, name));
  if (function == nullptr) throw InputError("{} is missing; is the instance for Vulkan 1.2?", name);
}

DeviceQuery query_for(const GbDevice& given) {
  DeviceQuery query{.device = given.physical_device,
                    .size_control = (given.features & GB_FEATURE_SUBGROUP_SIZE_CONTROL) != 0};
  PFN_vkEnumerateDeviceExtensionProperties enumerate = nullptr;
  load(query.get_properties, given.get_instance_proc_addr, given.instance,
       "vkGetPhysicalDeviceProperties2");
  load(enumerate, given.get_instance_proc_addr, given.instance,
       "vkEnumerateDeviceExtensionProperties");
  VkPhysicalDeviceProperties2 all{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2};
  query.get_properties(query.device, &all);
  if (all.properties.apiVersion < VK_API_VERSION_1_2)
    throw Unsupported("the device lacks Vulkan 1.2");

  uint32_t count = 0;
  enumerate(query.device, nullptr, &count, nullptr);
  std::vector<VkExtensionProperties> extensions(count);
  enumerate(query.device, nullptr, &count, extensions.data());
  const auto offers = [&](std::string_view name) {
    return std::ranges::count(extensions, name, &VkExtensionProperties::extensionName) > 0;
  };
  query.has_subgroup_sizes = all.properties.apiVersion >= VK_API_VERSION_1_3 ||
                             offers(VK_EXT_SUBGROUP_SIZE_CONTROL_EXTENSION_NAME);
  query.has_multiprocessors = offers(VK_NV_SHADER_SM_BUILTINS_EXTENSION_NAME);
  return query;
}

// The benchmark runs a kernel to find these faults of a driver. The library may not, and so assumes
// them wherever they are possible.
DeviceInfo info_of(const GbDevice& given) {
  QueriedDevice queried = query_device(query_for(given));
  DeviceInfo& info = queried.info;
  if (queried.lanes_may_vary) info.features.erase(Feature::kSubgroups);
  if (queried.may_cut_loops) info.limits.loop_steps = UINT16_MAX;
  if ((given.features & GB_FEATURE_INT64) != 0)
    info.features.insert({Feature::kInt64, Feature::kSubgroupInt64});
  if ((given.features & GB_FEATURE_FLOAT64) != 0) info.features.insert(Feature::kFloat64);
  if ((given.features & GB_FEATURE_INT64_ATOMICS) != 0)
    info.features.insert(Feature::kInt64Atomics);
  if ((given.features & GB_FEATURE_RECONVERGENCE) != 0)
    info.features.insert(Feature::kReconvergence);
  return within_class(std::move(info));
}

}  // namespace

CallerDevice::CallerDevice(const GbDevice& device) : given(device) {
  if (given.get_instance_proc_addr == nullptr || given.instance == nullptr ||
      given.physical_device == nullptr || given.device == nullptr) {
    throw InputError("GbDevice needs get_instance_proc_addr, instance, physical_device and device");
  }
  info = info_of(given);
  PFN_vkGetDeviceProcAddr lookup = nullptr;
  load(lookup, given.get_instance_proc_addr, given.instance, "vkGetDeviceProcAddr");
  load(vkCreateShaderModule, lookup, given.device, "vkCreateShaderModule");
  load(vkDestroyShaderModule, lookup, given.device, "vkDestroyShaderModule");
  load(vkCreatePipelineLayout, lookup, given.device, "vkCreatePipelineLayout");
  load(vkDestroyPipelineLayout, lookup, given.device, "vkDestroyPipelineLayout");
  load(vkCreateComputePipelines, lookup, given.device, "vkCreateComputePipelines");
  load(vkDestroyPipeline, lookup, given.device, "vkDestroyPipeline");
  load(vkCmdBindPipeline, lookup, given.device, "vkCmdBindPipeline");
  load(vkCmdPushConstants, lookup, given.device, "vkCmdPushConstants");
  load(vkCmdDispatch, lookup, given.device, "vkCmdDispatch");
  load(vkCmdPipelineBarrier, lookup, given.device, "vkCmdPipelineBarrier");
}

}  // namespace gpubench
