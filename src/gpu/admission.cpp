#include "gpu/admission.hpp"

#include <bit>

#include <fmt/ranges.h>

#include "gpu/pipelines.hpp"
#include "support/text.hpp"

namespace gpubench {
namespace {

void check_resources(const Kernel& kernel, const ShaderInterface& needs,
                     const vk::PhysicalDeviceLimits& limits) {
  const auto require = [&](uint64_t needed, uint64_t most, std::string_view what) {
    if (needed > most)
      throw Unsupported("{} needs {} {}, and the limit here is {}", kernel.source, needed, what,
                        most);
  };
  using enum ResourceKind;
  std::map<ResourceKind, uint64_t> counts;
  uint64_t all = 0;
  for (const Resource& each : needs.resources) {
    counts[each.kind] += each.count;
    all += each.count;
    require(uint64_t{each.set} + 1, std::min(limits.maxBoundDescriptorSets, kMostSets),
            "descriptor sets");
    // Drivers set room aside for every lower number.
    require(each.binding, UINT16_MAX, "as a binding's number");
    if (each.kind == kUniformBuffer)
      require(each.bytes, limits.maxUniformBufferRange, "bytes in a uniform buffer");
  }
  require(all, kMostDescriptors, "resources");
  require(counts[kStorageBuffer], limits.maxPerStageDescriptorStorageBuffers, "storage buffers");
  require(counts[kUniformBuffer], limits.maxPerStageDescriptorUniformBuffers, "uniform buffers");
  require(counts[kStorageImage] + counts[kStorageTexelBuffer],
          limits.maxPerStageDescriptorStorageImages, "storage images");
  require(counts[kSampledImage] + counts[kImageWithSampler] + counts[kUniformTexelBuffer],
          limits.maxPerStageDescriptorSampledImages, "sampled images");
  require(counts[kSampler] + counts[kImageWithSampler], limits.maxPerStageDescriptorSamplers,
          "samplers");
  if (needs.push_constants)
    require(needs.push_constants->bytes, limits.maxPushConstantsSize, "bytes of push constants");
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

void refuse_partial_subgroups(const Kernel& kernel, const ShaderInterface& needs,
                              const Adapter& adapter) {
  const uint64_t threads = needs.group_size[0];
  const uint64_t fitting = uint64_t{1} << std::countr_zero(threads);
  const bool can_pin = fitting >= adapter.entry().info.limits.least_subgroup_size;
  throw Unsupported("{} counts on full subgroups, and its {} threads are no multiple of {} lanes{}",
                    kernel.source, threads, kernel.subgroup_size,
                    can_pin ? fmt::format(R"(; set "subgroup_size": {})", fitting) : "");
}

void admit_features(const Kernel& kernel, const std::set<std::string>& features,
                    const Adapter& adapter) {
  std::vector<std::string> lacking;
  std::ranges::copy_if(features, std::back_inserter(lacking),
                       [&](const std::string& name) { return !adapter.allows_in_spirv(name); });
  if (lacking.empty()) return;
  throw Unsupported("{} needs {}, which the device lacks or gpubench does not enable",
                    kernel.source, fmt::join(lacking, " and "));
}

void admit_shader(const Kernel& kernel, const ShaderInterface& needs, const Adapter& adapter) {
  if (std::ranges::count(needs.group_size, 0U) > 0)
    throw InputError("{}: its workgroup has no threads", kernel.source);
  check_group(kernel, needs, adapter);
  check_resources(kernel, needs, adapter.physical().getProperties().limits);
}

}  // namespace gpubench
