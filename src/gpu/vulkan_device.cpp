#include "gpu/vulkan_device.hpp"

#include <chrono>
#include <mutex>

#include "gpu/buffer.hpp"
#include "gpu/image.hpp"
#include "gpu/pipelines.hpp"
#include "gpu/recorder.hpp"
#include "support/fair_mutex.hpp"
#include "support/platform.hpp"
#include "support/text.hpp"

namespace gpubench {
namespace {

vk::raii::DescriptorPool make_descriptor_pool(const vk::raii::Device& device) {
  // A submission holds a timed run, and untimed ones of as many passes in all as that may have.
  constexpr uint32_t kPasses = 2 * kMostPasses;
  std::vector<vk::DescriptorPoolSize> sizes;
  sizes.reserve(kDescriptorTypes.size());
  for (const vk::DescriptorType type : kDescriptorTypes)
    sizes.push_back({type, kPasses * kMostDescriptors});
  return {device, vk::DescriptorPoolCreateInfo{
                      .flags = vk::DescriptorPoolCreateFlagBits::eFreeDescriptorSet,
                      .maxSets = kPasses * kMostSets,
                      .poolSizeCount = static_cast<uint32_t>(sizes.size()),
                      .pPoolSizes = sizes.data()}};
}

// A hung device may still use anything that was made on it, and closing it would wait for ever.
// So its objects are watched, to be kept alive for good if that happens.
class Dependants {
 public:
  template <class T>
  std::shared_ptr<T> watch(std::shared_ptr<T> object) {
    const std::scoped_lock lock(mutex_);
    if (watched_.size() >= next_sweep_) {
      std::erase_if(watched_, [](const auto& each) { return each.expired(); });
      next_sweep_ = 2 * watched_.size() + 1;
    }
    watched_.insert(object);
    return object;
  }

  void keep_for_good(std::shared_ptr<const void> device) {
    static auto* const kept = new std::vector<std::shared_ptr<const void>>();
    const std::scoped_lock lock(mutex_);
    kept->push_back(std::move(device));
    for (const auto& each : watched_) kept->push_back(each.lock());
    forbid_exit_handlers();
  }

 private:
  std::mutex mutex_;
  std::set<std::weak_ptr<const void>, std::owner_less<>> watched_;
  size_t next_sweep_ = 0;
};

class VulkanDevice final : public Device, public std::enable_shared_from_this<VulkanDevice> {
 public:
  VulkanDevice(std::shared_ptr<const VulkanInstance> instance, const Adapter& adapter,
               const DeviceOptions& options)
      : instance_(std::move(instance)),
        adapter_(adapter),
        info_(adapter.info_for(options.queue_family)),
        timeout_s_(options.timeout_s.value_or(info_.is_software() ? 600 : 30)),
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

  std::shared_ptr<Buffer> allocate(uint64_t bytes) override {
    try {
      return dependants_.watch(
          std::make_shared<VulkanBuffer>(adapter_.physical(), device_, bytes, Residence::kDevice));
    } catch (const vk::SystemError& error) {
      throw DeviceError("cannot allocate {}: {}", bytes_text(bytes), error.what());
    }
  }

  std::shared_ptr<Image> allocate_image(const ImageShape& shape) override {
    return dependants_.watch(translating_errors(
        [&] { return std::make_shared<VulkanImage>(adapter_.physical(), device_, shape); }));
  }

  std::shared_ptr<TexelView> view_texels(Slice slice, const ImageFormat& format,
                                         bool stores) override {
    return dependants_.watch(translating_errors([&] {
      return std::make_shared<VulkanTexelView>(adapter_.physical(), device_, slice, format, stores);
    }));
  }

  std::shared_ptr<const Pipeline> pipeline(const Kernel& kernel) override {
    return dependants_.watch(translating_errors([&] { return pipelines_.get(kernel); }));
  }

  std::span<std::byte> staging() override { return staging_.mapped(); }

  Completion submit(std::span<const Command> commands) override {
    const std::scoped_lock lock(queue_mutex_);
    if (failure_) throw DeviceError("{}", *failure_);
    try {
      return translating_errors([&] { return run(commands); });
    } catch (const DeviceError& error) {
      failure_ = error.what();
      throw;
    }
  }

 private:
  // In steps, so that time for which the process was stopped hardly counts.
  void wait() {
    constexpr int kSteps = 10;
    const auto step_ns = static_cast<uint64_t>(timeout_s_ * kNsPerSecond / kSteps);
    for (int step = 0; step < kSteps; ++step) {
      if (device_.waitForFences(*fence_, VK_TRUE, step_ns) == vk::Result::eSuccess) return;
    }
    dependants_.keep_for_good(shared_from_this());
    throw DeviceError("a kernel hung: it had not finished after {:g} s, which --timeout sets",
                      timeout_s_);
  }

  Completion run(std::span<const Command> commands) {
    const vk::raii::CommandBuffer& buffer = commands_.front();
    pool_.reset();
    descriptors_.reset();
    device_.resetFences(*fence_);
    const uint32_t stamps = record_commands(
        {device_, buffer, *descriptors_, *stamps_, staging_.handle(), instance_->has_labels},
        commands);

    const auto start = std::chrono::steady_clock::now();
    queue_.submit(vk::SubmitInfo{.commandBufferCount = 1, .pCommandBuffers = &*buffer}, *fence_);
    wait();
    const std::chrono::duration<double, std::nano> elapsed =
        std::chrono::steady_clock::now() - start;

    Completion completion{.host_ns = elapsed.count()};
    if (stamps > 0) {
      using enum vk::QueryResultFlagBits;
      // A pair or a struct, according to the version of Vulkan-Hpp.
      auto [status, ticks] = stamps_.getResults<uint64_t>(0, stamps, stamps * sizeof(uint64_t),
                                                          sizeof(uint64_t), e64 | eWait);
      completion.stamps = std::move(ticks);
    }
    return completion;
  }

  std::shared_ptr<const VulkanInstance> instance_;
  const Adapter& adapter_;
  DeviceInfo info_;
  double timeout_s_;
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
  std::optional<std::string> failure_;  // of a submission; none may follow it
  Dependants dependants_;
};

}  // namespace

std::shared_ptr<Device> open_vulkan_device(std::shared_ptr<const VulkanInstance> instance,
                                           const Adapter& adapter, const DeviceOptions& options) {
  return std::make_shared<VulkanDevice>(std::move(instance), adapter, options);
}

}  // namespace gpubench
