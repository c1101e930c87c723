#include "ops/device_classes.hpp"

#include <algorithm>
#include <set>

#include "base/fingerprint.hpp"
#include "base/numeric.hpp"

namespace gpubench {
namespace {

// From the least that Vulkan allows. One lane stands for no subgroup operations.
constexpr std::array<uint32_t, 4> kClassGroupSizes{128, 256, 512, 1024};
constexpr std::array<uint32_t, 3> kClassSharedBytes{16 * kKiB, 32 * kKiB, 48 * kKiB};
constexpr std::array<uint32_t, 7> kClassLanes{1, 4, 8, 16, 32, 64, 128};
constexpr std::array<uint32_t, 4> kVendorIds{0, kNvidiaVendorId, 0, kAmdVendorId};  // by family
constexpr uint32_t kNvidiaLanes = 32;
constexpr uint32_t kMostSoftwareLanes = 16;

uint32_t class_below(uint64_t limit, std::span<const uint32_t> classes) {
  return *std::prev(std::max(std::ranges::upper_bound(classes, limit), classes.begin() + 1));
}

uint32_t lanes_of(const DeviceInfo& device) {
  return device.features.contains(Feature::kSubgroups) ? device.identity.subgroup_size : 1;
}

// Whether the family's shapes suit the device. Any other gets those of kOther.
bool is_usual(const DeviceInfo& device) {
  if (family_of(device) == DeviceFamily::kSoftware) return lanes_of(device) <= kMostSoftwareLanes;
  if (family_of(device) == DeviceFamily::kAmd) {
    return (lanes_of(device) == 32 || lanes_of(device) == 64) && device.limits.group_size >= 512 &&
           device.limits.shared_bytes >= 32 * kKiB;
  }
  return family_of(device) == DeviceFamily::kOther ||
         (lanes_of(device) == kNvidiaLanes && device.limits.group_size == kClassGroupSizes.back() &&
          device.limits.shared_bytes == kClassSharedBytes.back());
}

DeviceInfo stand_in(DeviceFamily family, uint32_t lanes, uint32_t group_size,
                    uint32_t shared_bytes) {
  DeviceInfo device{.identity = {.type = family == DeviceFamily::kSoftware ? DeviceType::kCpu
                                                                           : DeviceType::kOther,
                                 .vendor_id = kVendorIds.at(static_cast<size_t>(family)),
                                 .subgroup_size = lanes},
                    .limits = {.group_size = group_size,
                               .groups_x = UINT16_MAX,
                               .groups_y = UINT16_MAX,
                               .shared_bytes = shared_bytes,
                               .least_subgroup_size = lanes,
                               .most_subgroup_size = lanes},
                    .features = {Feature::kInt64, Feature::kFloat64, Feature::kSubgroupInt64}};
  if (lanes > 1) device.features.insert(Feature::kSubgroups);
  return device;
}

// With and without each feature that changes some kernel. No kernel has floats of both widths.
void add_with_optional_features(std::vector<DeviceInfo>& classes, const DeviceInfo& bare) {
  for (uint32_t choice = 0; choice < 8; ++choice) {
    std::set<Feature>& features = classes.emplace_back(bare).features;
    if ((choice & 1) != 0) features.insert(Feature::kInt64Atomics);
    if ((choice & 2) != 0) features.insert(Feature::kReconvergence);
    if ((choice & 4) != 0)
      features.insert({Feature::kFloat32Infinities, Feature::kFloat64Infinities});
  }
}

}  // namespace

DeviceFamily family_of(const DeviceInfo& device) {
  if (device.is_software()) return DeviceFamily::kSoftware;
  if (device.identity.vendor_id == kAmdVendorId) return DeviceFamily::kAmd;
  return device.identity.vendor_id == kNvidiaVendorId ? DeviceFamily::kNvidia
                                                      : DeviceFamily::kOther;
}

std::vector<DeviceInfo> device_classes(DeviceFamily family) {
  std::vector<DeviceInfo> classes;
  for (const uint32_t lanes : kClassLanes) {
    for (const uint32_t group_size : kClassGroupSizes) {
      for (const uint32_t shared_bytes : kClassSharedBytes) {
        const DeviceInfo device = stand_in(family, lanes, group_size, shared_bytes);
        if (!is_usual(device)) continue;
        add_with_optional_features(classes, device);
      }
    }
  }
  return classes;
}

DeviceInfo within_class(DeviceInfo device) {
  DeviceLimits& limits = device.limits;
  uint64_t threads = limits.group_size;
  if (limits.can_pin_subgroups()) {
    threads =
        std::min(threads, uint64_t{limits.pinned_subgroups_per_group} * limits.least_subgroup_size);
  }
  limits.group_size = class_below(threads, kClassGroupSizes);
  limits.shared_bytes = class_below(limits.shared_bytes, kClassSharedBytes);
  if (!is_usual(device)) {
    device.identity.type = DeviceType::kOther;
    device.identity.vendor_id = 0;
  }
  return device;
}

Plan plan_for_class(const Description& op, const DeviceInfo& device, const Settings& options,
                    size_t operands) {
  const auto plan_with = [&](const Settings& given) {
    Planner planner(device, given, operands);
    plan_operation(op, planner);
    return std::move(planner).finish();
  };
  try {
    return plan_with(options);
  } catch (const Unsupported&) {
    return plan_with({});
  }
}

std::vector<Kernel> kernels_for_classes(Description op, std::span<const DeviceInfo> classes,
                                        const Settings& options) {
  // Some kernels serve only where the most is near the usual sizes, and some only where it is not.
  const auto far_more = [](uint64_t usual, uint64_t limit) {
    return std::clamp(128 * usual, uint64_t{1} << 17, limit);
  };
  const auto [count, segments, capacity] = op.usual;
  std::vector<Sizes> maximums{op.usual, {far_more(count, kMostElements), segments, capacity}};
  if (op.is_segmented()) maximums.push_back({count, far_more(segments, kMostSegments), capacity});
  std::set<Kernel> kernels;
  for (const Sizes& most : maximums) {
    op.most = most;
    for (const DeviceInfo& device : classes) {
      const Plan plan = plan_for_class(op, device, options, 0);
      for (const auto* passes : {&plan.passes, &plan.reset}) {
        for (const Pass& pass : *passes) kernels.insert(pass.kernel);
      }
    }
  }
  return {kernels.begin(), kernels.end()};
}

uint64_t kernel_key(const Kernel& kernel) {
  std::string text = kernel.source;
  for (const auto& [name, value] : kernel.defines) text += fmt::format("\n{}={}", name, value);
  for (const ArgumentType& argument : kernel.arguments) text += "\n" + argument.name;
  return hash_of(text);
}

}  // namespace gpubench
