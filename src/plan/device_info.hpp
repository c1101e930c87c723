#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <string_view>

namespace gpubench {

// In order of preference.
enum class DeviceType : uint8_t { kDiscrete, kIntegrated, kVirtual, kOther, kCpu };
inline constexpr std::array<std::string_view, 5> kDeviceTypeNames{"discrete", "integrated",
                                                                  "virtual", "other", "cpu"};

enum class Feature : uint8_t {
  kInt64,
  kFloat64,
  kSubgroups,
  kSubgroupInt64,
  kInt64Atomics,
  kFloat32AtomicAdd,
  kFloat32AtomicMinMax,
  kFloat64AtomicAdd,
  kFloat64AtomicMinMax,
  kFloat32Infinities,
  kFloat64Infinities,
  kReconvergence,
};
inline constexpr std::array<std::string_view, 12> kFeatureNames{
    "shaderInt64",
    "shaderFloat64",
    "subgroup operations",
    "shaderSubgroupExtendedTypes",
    "shaderBufferInt64Atomics",
    "shaderBufferFloat32AtomicAdd",
    "shaderBufferFloat32AtomicMinMax",
    "shaderBufferFloat64AtomicAdd",
    "shaderBufferFloat64AtomicMinMax",
    "shaderSignedZeroInfNanPreserveFloat32",
    "shaderSignedZeroInfNanPreserveFloat64",
    "shaderSubgroupUniformControlFlow",
};

inline std::string_view name_of(DeviceType type) {
  return kDeviceTypeNames.at(static_cast<size_t>(type));
}
inline std::string_view name_of(Feature feature) {
  return kFeatureNames.at(static_cast<size_t>(feature));
}

inline constexpr uint32_t kAmdVendorId = 0x1002;
inline constexpr uint32_t kNvidiaVendorId = 0x10DE;

// Which device this is, as a result file records it.
struct DeviceIdentity {
  std::string name;
  DeviceType type = DeviceType::kOther;
  std::string vendor;
  uint32_t vendor_id = 0;
  uint32_t device_id = 0;
  std::string uuid;
  std::string api;
  std::string driver_name;
  std::string driver_version;
  uint32_t subgroup_size = 1;
  uint32_t queue_family = 0;
};

struct DeviceLimits {
  uint32_t group_size = 0;
  uint32_t groups_x = 0;
  uint32_t groups_y = 0;
  uint32_t shared_bytes = 0;
  uint64_t buffer_bytes = 0;
  uint64_t binding_bytes = 0;
  uint64_t memory_bytes = 0;
  // The subgroup sizes that can be pinned, which are equal where there is no choice.
  uint32_t least_subgroup_size = 1;
  uint32_t most_subgroup_size = 1;
  uint32_t pinned_subgroups_per_group = 0;
  std::optional<uint32_t> multiprocessors;
  // Set where the driver silently leaves loops after this many steps in all.
  std::optional<uint32_t> loop_steps;

  [[nodiscard]] bool can_pin_subgroups() const { return least_subgroup_size < most_subgroup_size; }
};

struct TimerInfo {
  double tick_ns = 1;
  uint32_t valid_bits = 64;
};

struct DeviceInfo {
  DeviceIdentity identity;
  DeviceLimits limits;
  TimerInfo timer;
  std::set<Feature> features;

  [[nodiscard]] bool is_software() const { return identity.type == DeviceType::kCpu; }
};

}  // namespace gpubench
