#include "peer/backend.hpp"

#include <bit>

#include "peer/variants.hpp"
#include "support/text.hpp"

namespace gpubench {
namespace {

DeviceEntry describe_cuda_device(int index) {
  cudaDeviceProp device{};
  int driver = 0;
  check_cuda(cudaGetDeviceProperties(&device, index));
  check_cuda(cudaDriverGetVersion(&driver));
  const auto uuid = std::bit_cast<std::array<uint8_t, 16>>(device.uuid);
  DeviceEntry entry{
      .info = {
          .identity = {.name = device.name,
                       .type =
                           device.integrated != 0 ? DeviceType::kIntegrated : DeviceType::kDiscrete,
                       .vendor = "NVIDIA",
                       .vendor_id = kNvidiaVendorId,
                       .uuid = uuid_text(uuid),
                       .api = "CUB " + cub_version(),
                       .driver_name = "CUDA",
                       .driver_version = fmt::format("{}.{}", driver / 1000, driver % 1000 / 10),
                       .subgroup_size = static_cast<uint32_t>(device.warpSize)},
          .limits = {.group_size = static_cast<uint32_t>(device.maxThreadsPerBlock),
                     .groups_x = static_cast<uint32_t>(device.maxGridSize[0]),
                     .groups_y = 1,
                     .shared_bytes = static_cast<uint32_t>(device.sharedMemPerBlock),
                     .buffer_bytes = device.totalGlobalMem,
                     .memory_bytes = device.totalGlobalMem}}};

  // Code for another card would run with that card's tuning, which is not CUB's best case.
  check_cuda(cudaSetDevice(index));
  if (const int capability = device.major * 10 + device.minor;
      compiled_capability() != capability) {
    entry.defect = fmt::format("build gpubench-cub with -DCMAKE_CUDA_ARCHITECTURES={}", capability);
  }
  return entry;
}

class CudaBackend final : public Backend {
 public:
  std::vector<DeviceEntry> devices() override {
    int count = 0;
    check_cuda(cudaGetDeviceCount(&count));
    std::vector<DeviceEntry> entries;
    entries.reserve(count);
    for (int index = 0; index < count; ++index) entries.push_back(describe_cuda_device(index));
    return entries;
  }

  std::shared_ptr<Device> open(size_t index, const DeviceOptions& /*options*/) override {
    const auto number = static_cast<int>(index);
    return open_cuda_device(number, describe_cuda_device(number).info);
  }
};

}  // namespace

std::unique_ptr<Backend> open_cuda() { return std::make_unique<CudaBackend>(); }

}  // namespace gpubench
