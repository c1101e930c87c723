#include "gpu/backend.hpp"

#include "execute/probe.hpp"
#include "gpu/adapter.hpp"
#include "gpu/compiling_device.hpp"
#include "gpu/vulkan_device.hpp"
#include "support/log.hpp"
#include "support/platform.hpp"

namespace gpubench {
namespace {

vk::raii::Context load_vulkan() {
  try {
    return {};
  } catch (const std::runtime_error&) {
    throw DeviceError("the Vulkan loader is missing. {}", driver_advice().loader);
  }
}

class VulkanBackend final : public Backend {
 public:
  VulkanBackend() : instance_(std::make_shared<VulkanInstance>(VulkanInstance{load_vulkan()})) {
    if (instance_->context.getDispatcher()->vkEnumerateInstanceVersion == nullptr ||
        instance_->context.enumerateInstanceVersion() < VK_API_VERSION_1_2) {
      throw DeviceError("the Vulkan loader is older than 1.2. {}", driver_advice().loader);
    }
    try {
      create_instance();
      for (auto& device : vk::raii::PhysicalDevices(instance_->handle)) {
        adapters_.emplace_back(std::move(device));
      }
    } catch (const vk::SystemError& error) {
      throw DeviceError("no Vulkan driver could be started ({}). {}", error.what(),
                        driver_advice().driver);
    }
    if (adapters_.empty()) throw DeviceError("Vulkan finds no device. {}", driver_advice().driver);
  }

  std::vector<DeviceEntry> devices() override {
    std::vector<DeviceEntry> entries;
    entries.reserve(adapters_.size());
    for (const Adapter& adapter : adapters_) entries.push_back(adapter.entry());
    return entries;
  }

  std::shared_ptr<Device> open(size_t index, const DeviceOptions& options) override {
    const LoggedPhase phase("opening the device");
    if (options.only_compiles)
      return translating_errors(
          [&] { return open_compiling_device(adapters_.at(index), options); });
    if (std::getenv("RADV_FORCE_FAMILY") != nullptr &&
        adapters_.at(index).entry().info.identity.driver_name == "radv")
      throw DeviceError(
          "with RADV_FORCE_FAMILY set, this device runs nothing; only `inspect` can use it");
    auto device = translating_errors(
        [&] { return open_vulkan_device(instance_, adapters_.at(index), options); });
    probe_device(*device);
    return device;
  }

 private:
  void create_instance() {
    const auto available = instance_->context.enumerateInstanceExtensionProperties();
    std::vector<const char*> extensions;
    instance_->has_labels = has_extension(available, VK_EXT_DEBUG_UTILS_EXTENSION_NAME);
    if (instance_->has_labels) extensions.push_back(VK_EXT_DEBUG_UTILS_EXTENSION_NAME);
    vk::InstanceCreateFlags flags;
    // MoltenVK is listed only on request.
    if (has_extension(available, VK_KHR_PORTABILITY_ENUMERATION_EXTENSION_NAME)) {
      extensions.push_back(VK_KHR_PORTABILITY_ENUMERATION_EXTENSION_NAME);
      flags = vk::InstanceCreateFlagBits::eEnumeratePortabilityKHR;
    }
    // It is the most that may be used. A device needs only 1.2.
    const vk::ApplicationInfo application{.pApplicationName = "gpubench",
                                          .apiVersion = VK_API_VERSION_1_3};
    instance_->handle = vk::raii::Instance(
        instance_->context,
        vk::InstanceCreateInfo{.flags = flags,
                               .pApplicationInfo = &application,
                               .enabledExtensionCount = static_cast<uint32_t>(extensions.size()),
                               .ppEnabledExtensionNames = extensions.data()});
  }

  std::shared_ptr<VulkanInstance> instance_;
  std::vector<Adapter> adapters_;
};

}  // namespace

std::unique_ptr<Backend> open_vulkan() {
  return translating_errors([] { return std::make_unique<VulkanBackend>(); });
}

}  // namespace gpubench
