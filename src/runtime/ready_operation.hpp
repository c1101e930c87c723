#pragma once

#include <optional>
#include <vector>

#include "runtime/caller_device.hpp"
#include "runtime/descriptions.hpp"

namespace gpubench {

// Why some arguments cannot be recorded, in two parts that need no memory.
struct BadArgument {
  std::string_view name;
  std::string_view reason;
};

// An operation's plan, with its pipelines on the caller's device.
class ReadyOperation {
 public:
  // Throws InputError, NotCompiled, Unsupported or DeviceError.
  ReadyOperation(const GbDevice& device, const GbKernels& kernels,
                 const GbDescription& description);
  ReadyOperation(const ReadyOperation&) = delete;
  ReadyOperation& operator=(const ReadyOperation&) = delete;
  ~ReadyOperation() { destroy_objects(); }

  [[nodiscard]] uint64_t scratch_bytes() const { return scratch_offsets_.back(); }

  // These record nothing if an argument is bad.
  [[nodiscard]] std::optional<BadArgument> record_reset(VkCommandBuffer commands,
                                                        VkDeviceAddress scratch) const;
  [[nodiscard]] std::optional<BadArgument> record(VkCommandBuffer commands,
                                                  const GbArguments& arguments) const;

 private:
  void create_objects(const GbKernels& kernels);
  void destroy_objects() const;
  [[nodiscard]] uint64_t alignment_of(BufferId operand) const;
  [[nodiscard]] std::optional<BadArgument> check_scratch(VkDeviceAddress scratch) const;
  [[nodiscard]] std::optional<BadArgument> check(const GbArguments& arguments) const;
  void record_all(VkCommandBuffer commands, std::span<const Pass> passes,
                  std::span<const VkPipeline> pipelines, const GbArguments& arguments) const;

  CallerDevice device_;
  Description op_;
  Plan plan_;
  std::vector<uint64_t> scratch_offsets_{0};  // of each scratch buffer, and then their end
  std::array<uint64_t, kOperandAddresses.size()> alignments_{};  // 0 for an unused operand
  VkPipelineLayout layout_ = VK_NULL_HANDLE;
  std::vector<VkPipeline> pipelines_;  // for the passes, and then the reset
};

}  // namespace gpubench
