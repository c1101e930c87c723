#include "gpu/vulkan_device.hpp"

#include <chrono>
#include <limits>

#include "gpu/buffer.hpp"
#include "gpu/pipelines.hpp"
#include "gpu/recorder.hpp"
#include "support/fair_mutex.hpp"

namespace gpubench {
namespace {

vk::raii::DescriptorPool make_descriptor_pool(const vk::raii::Device& device) {
  // A submission holds at most two runs of a plan.
  constexpr uint32_t kSets = 2 * kMostPasses;
  const vk::DescriptorPoolSize size{vk::DescriptorType::eStorageBuffer, kSets * kMostBindings};
  return {device, vk::DescriptorPoolCreateInfo{
                      .flags = vk::DescriptorPoolCreateFlagBits::eFreeDescriptorSet,
                      .maxSets = kSets,
                      .poolSizeCount = 1,
                      .pPoolSizes = &size}};
}

class VulkanDevice final : public Device {
 public:
  VulkanDevice(const Adapter& adapter, const DeviceOptions& options, bool has_labels)
      : adapter_(adapter),
        info_(adapter.info_for(options.queue_family)),
        has_labels_(has_labels),
        device_(adapter.create_device(info_.identity.queue_family)),
        queue_(device_, info_.identity.queue_family, 0),
        pool_(device_, vk::CommandPoolCreateInfo{.queueFamilyIndex = info_.identity.queue_family}),
        commands_(device_,
                  vk::CommandBufferAllocateInfo{.commandPool = *pool_, .commandBufferCount = 1}),
        stamps_(device_, vk::QueryPoolCreateInfo{.queryType = vk::QueryType::eTimestamp,
                                                 .queryCount = kMostStamps}),
        descriptors_(make_descriptor_pool(device_)),
        fence_(device_, vk::FenceCreateInfo{}),
        staging_(adapter.physical(), device_, kStagingBytes, Residence::kHost),
        pipelines_(adapter, device_, options) {}

  DeviceInfo& info() override { return info_; }

  std::unique_ptr<Buffer> allocate(uint64_t bytes) override {
    return translating_errors([&] {
      return std::make_unique<VulkanBuffer>(adapter_.physical(), device_, bytes,
                                            Residence::kDevice);
    });
  }

  std::shared_ptr<const Pipeline> pipeline(const Kernel& kernel) override {
    return translating_errors([&] { return pipelines_.get(kernel); });
  }

  std::span<std::byte> staging() override { return staging_.mapped(); }

  Completion submit(std::span<const Command> commands) override {
    const std::lock_guard lock(queue_mutex_);
    return translating_errors([&] { return run(commands); });
  }

 private:
  Completion run(std::span<const Command> commands) {
    const vk::raii::CommandBuffer& buffer = commands_.front();
    pool_.reset();
    descriptors_.reset();
    device_.resetFences(*fence_);
    const uint32_t stamps = record_commands(
        {device_, buffer, *descriptors_, *stamps_, staging_.handle(), has_labels_}, commands);

    const auto start = std::chrono::steady_clock::now();
    queue_.submit(vk::SubmitInfo{.commandBufferCount = 1, .pCommandBuffers = &*buffer}, *fence_);
    std::ignore = device_.waitForFences(*fence_, VK_TRUE, std::numeric_limits<uint64_t>::max());
    const std::chrono::duration<double, std::nano> elapsed =
        std::chrono::steady_clock::now() - start;

    Completion completion{.host_ns = elapsed.count()};
    if (stamps > 0) {
      using enum vk::QueryResultFlagBits;
      completion.stamps = stamps_
                              .getResults<uint64_t>(0, stamps, stamps * sizeof(uint64_t),
                                                    sizeof(uint64_t), e64 | eWait)
                              .second;
    }
    return completion;
  }

  const Adapter& adapter_;
  DeviceInfo info_;
  bool has_labels_;
  vk::raii::Device device_;
  vk::raii::Queue queue_;
  vk::raii::CommandPool pool_;
  vk::raii::CommandBuffers commands_;
  vk::raii::QueryPool stamps_;
  vk::raii::DescriptorPool descriptors_;
  vk::raii::Fence fence_;
  VulkanBuffer staging_;
  Pipelines pipelines_;
  FairMutex queue_mutex_;
};

}  // namespace

std::unique_ptr<Device> open_vulkan_device(const Adapter& adapter, const DeviceOptions& options,
                                           bool has_labels) {
  return std::make_unique<VulkanDevice>(adapter, options, has_labels);
}

}  // namespace gpubench
