#include "gpu/admission.hpp"

#include <fmt/ranges.h>

#include "support/text.hpp"

namespace gpubench {
namespace {

void check_contract(const Kernel& kernel, const BindingLayout& layout,
                    const ShaderInterface& needs) {
  for (const uint32_t binding : needs.bindings) {
    if (layout.bindings.contains(binding)) continue;
    std::vector<std::string> offered;
    offered.reserve(layout.bindings.size());
    for (const auto& [number, name] : layout.bindings)
      offered.push_back(fmt::format("{} ({})", number, name));
    throw InputError(
        "{}: uses binding {}; expected one of {}. Buffers under \"scratch\" start at 8",
        kernel.source, binding, fmt::join(offered, ", "));
  }
  if (needs.constant_bytes > layout.constant_words * kWordBytes) {
    throw InputError(
        "{}: declares {} bytes of push constants, and its pass gives {}; list them in \"push\"",
        kernel.source, needs.constant_bytes, layout.constant_words * kWordBytes);
  }
  if (std::ranges::count(needs.group_size, 0U) > 0) {
    throw InputError("{}: its workgroup has no threads", kernel.source);
  }
}

void check_group(const Kernel& kernel, const ShaderInterface& needs, const Adapter& adapter) {
  const vk::PhysicalDeviceLimits limits = adapter.physical().getProperties().limits;
  const auto& size = needs.group_size;
  const uint64_t threads = size[0] * size[1] * size[2];
  if (!std::ranges::equal(size, limits.maxComputeWorkGroupSize, std::less_equal{}) ||
      threads > limits.maxComputeWorkGroupInvocations) {
    throw Unsupported("{} has groups of {} threads, and the device allows {} in all", kernel.source,
                      fmt::join(size, " x "), limits.maxComputeWorkGroupInvocations);
  }
  if (needs.shared_bytes > limits.maxComputeSharedMemorySize) {
    throw Unsupported("{} needs {} of shared memory, and the device has {}", kernel.source,
                      bytes_text(needs.shared_bytes),
                      bytes_text(limits.maxComputeSharedMemorySize));
  }
  if (needs.bindings.size() > limits.maxPerStageDescriptorStorageBuffers) {
    throw Unsupported("{} binds {} buffers, and the device allows {}", kernel.source,
                      needs.bindings.size(), limits.maxPerStageDescriptorStorageBuffers);
  }
  const DeviceLimits& own = adapter.entry().info.limits;
  if (own.can_pin_subgroups() && fills_subgroups(needs, kernel.subgroup_size) &&
      threads / kernel.subgroup_size > own.pinned_subgroups_per_group) {
    throw Unsupported("{} has more than the device's {} subgroups in a group", kernel.source,
                      own.pinned_subgroups_per_group);
  }
}

}  // namespace

bool fills_subgroups(const ShaderInterface& needs, uint32_t lanes) {
  const auto is_for_subgroups = [](const std::string& name) {
    return name.starts_with("GroupNonUniform");
  };
  return lanes != 0 && needs.group_size[0] % lanes == 0 &&
         std::ranges::any_of(needs.features, is_for_subgroups);
}

void admit_kernel(const Kernel& kernel, const BindingLayout& layout, const ShaderInterface& needs,
                  const Adapter& adapter) {
  check_contract(kernel, layout, needs);
  for (const std::string& feature : needs.features) {
    if (!adapter.allows_in_spirv(feature)) {
      throw Unsupported("{} needs {}, which the device lacks or gpubench does not enable",
                        kernel.source, feature);
    }
  }
  check_group(kernel, needs, adapter);
}

}  // namespace gpubench
