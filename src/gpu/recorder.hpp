#pragma once

#include <span>

#include "execute/device.hpp"
#include "gpu/vulkan.hpp"

namespace gpubench {

struct RecordingTarget {
  const vk::raii::Device& device;
  const vk::raii::CommandBuffer& buffer;
  vk::DescriptorPool descriptors;  // reset by the caller
  vk::QueryPool stamps;
  vk::Buffer staging;
  bool has_labels = false;
};

// Records the commands, between barriers that part them from other submissions and from the host.
// Returns how many stamps they take.
uint32_t record_commands(const RecordingTarget& target, std::span<const Command> commands);

}  // namespace gpubench
