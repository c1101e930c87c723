#pragma once

#include <gpubench/ops.h>

#include "plan/device_info.hpp"

namespace gpubench {

// The device of a program that links the library, reached through that program's own loader.
struct CallerDevice {
  // Throws InputError for a missing handle or function, and Unsupported before Vulkan 1.2.
  explicit CallerDevice(const GbDevice& device);

  GbDevice given;
  DeviceInfo info;  // with only the features that the caller enabled

  PFN_vkCreateShaderModule vkCreateShaderModule = nullptr;
  PFN_vkDestroyShaderModule vkDestroyShaderModule = nullptr;
  PFN_vkCreatePipelineLayout vkCreatePipelineLayout = nullptr;
  PFN_vkDestroyPipelineLayout vkDestroyPipelineLayout = nullptr;
  PFN_vkCreateComputePipelines vkCreateComputePipelines = nullptr;
  PFN_vkDestroyPipeline vkDestroyPipeline = nullptr;
  PFN_vkCmdBindPipeline vkCmdBindPipeline = nullptr;
  PFN_vkCmdPushConstants vkCmdPushConstants = nullptr;
  PFN_vkCmdDispatch vkCmdDispatch = nullptr;
  PFN_vkCmdPipelineBarrier vkCmdPipelineBarrier = nullptr;
};

}  // namespace gpubench
