// The Vulkan calls that the library and the benchmark share. `Functions` is any table of them.
#pragma once

#include <span>

#include <vulkan/vulkan_core.h>

#include "base/numeric.hpp"
#include "plan/plan.hpp"

namespace gpubench {

inline constexpr VkPushConstantRange kPushConstantRange{VK_SHADER_STAGE_COMPUTE_BIT, 0,
                                                        kMostConstantWords* kWordBytes};

struct PipelineSpec {
  std::span<const uint32_t> spirv;
  VkPipelineLayout layout = VK_NULL_HANDLE;
  const char* entry = "main";
  const VkSpecializationInfo* specialization = nullptr;
  uint32_t pinned_lanes = 0;  // 0 leaves the choice to the driver
  bool full_subgroups = false;
  VkPipelineCreateFlags flags = 0;
  VkPipelineCache cache = VK_NULL_HANDLE;
  const VkAllocationCallbacks* allocator = nullptr;
};

template <class Functions>
VkResult create_pipeline(const Functions& vk, VkDevice device, const PipelineSpec& spec,
                         VkPipeline* pipeline) {
  const VkShaderModuleCreateInfo code{.sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                                      .codeSize = spec.spirv.size_bytes(),
                                      .pCode = spec.spirv.data()};
  VkShaderModule module = VK_NULL_HANDLE;
  VkResult result = vk.vkCreateShaderModule(device, &code, spec.allocator, &module);
  if (result != VK_SUCCESS) return result;

  const VkPipelineShaderStageRequiredSubgroupSizeCreateInfo pin{
      .sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_REQUIRED_SUBGROUP_SIZE_CREATE_INFO,
      .requiredSubgroupSize = spec.pinned_lanes};
  VkComputePipelineCreateInfo create{
      .sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
      .flags = spec.flags,
      .stage = {.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
                .pNext = spec.pinned_lanes != 0 ? &pin : nullptr,
                .stage = VK_SHADER_STAGE_COMPUTE_BIT,
                .module = module,
                .pName = spec.entry,
                .pSpecializationInfo = spec.specialization},
      .layout = spec.layout};
  if (spec.full_subgroups)
    create.stage.flags = VK_PIPELINE_SHADER_STAGE_CREATE_REQUIRE_FULL_SUBGROUPS_BIT;
  result = vk.vkCreateComputePipelines(device, spec.cache, 1, &create, spec.allocator, pipeline);
  vk.vkDestroyShaderModule(device, module, spec.allocator);
  return result;
}

// All that a dispatch needs but its buffers' descriptors, of which built-in kernels have none.
template <class Functions>
void bind_kernel(const Functions& vk, VkCommandBuffer commands, VkPipeline pipeline,
                 VkPipelineLayout layout, std::span<const uint32_t> constants) {
  vk.vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_COMPUTE, pipeline);
  if (constants.empty()) return;
  vk.vkCmdPushConstants(commands, layout, VK_SHADER_STAGE_COMPUTE_BIT, 0,
                        static_cast<uint32_t>(constants.size_bytes()), constants.data());
}

// Makes the next pass wait for the last, and see its writes.
template <class Functions>
void record_pass_barrier(const Functions& vk, VkCommandBuffer commands, bool next_is_indirect) {
  VkPipelineStageFlags stages = VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT;
  VkMemoryBarrier barrier{.sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER,
                          .srcAccessMask = VK_ACCESS_SHADER_WRITE_BIT,
                          .dstAccessMask = VK_ACCESS_SHADER_READ_BIT | VK_ACCESS_SHADER_WRITE_BIT};
  if (next_is_indirect) {
    stages |= VK_PIPELINE_STAGE_DRAW_INDIRECT_BIT;
    barrier.dstAccessMask |= VK_ACCESS_INDIRECT_COMMAND_READ_BIT;
  }
  vk.vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT, stages, 0, 1, &barrier, 0,
                          nullptr, 0, nullptr);
}

}  // namespace gpubench
