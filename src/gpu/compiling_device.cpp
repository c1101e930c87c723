#include "gpu/compiling_device.hpp"

#include "gpu/pipelines.hpp"

namespace gpubench {
namespace {

class CompilingDevice final : public Device {
 public:
  CompilingDevice(const Adapter& adapter, const DeviceOptions& options)
      : info_(adapter.info_for(options.queue_family)),
        device_(adapter.create_device(info_.identity.queue_family)),
        pipelines_(adapter, device_, options) {}

  DeviceInfo& info() override { return info_; }

  std::shared_ptr<const Pipeline> pipeline(const Kernel& kernel) override {
    return translating_errors([&] { return pipelines_.get(kernel); });
  }

  std::shared_ptr<Buffer> allocate(uint64_t /*bytes*/) override { refuse(); }
  std::span<std::byte> staging() override { refuse(); }
  Completion submit(std::span<const Command> /*commands*/) override { refuse(); }

 private:
  [[noreturn]] static void refuse() { throw DeviceError("the device was opened only to compile"); }

  DeviceInfo info_;
  vk::raii::Device device_;
  Pipelines pipelines_;
};

}  // namespace

std::shared_ptr<Device> open_compiling_device(const Adapter& adapter,
                                              const DeviceOptions& options) {
  return std::make_shared<CompilingDevice>(adapter, options);
}

}  // namespace gpubench
