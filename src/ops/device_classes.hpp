// Kernels are compiled ahead of time for classes of device. The library plans for the class that a
// device falls in, and so finds the kernels of its plan among those.
#pragma once

#include <vector>

#include "ops/operation.hpp"

namespace gpubench {

enum class DeviceFamily : uint8_t { kOther, kNvidia, kSoftware, kAmd };
inline constexpr std::array<std::string_view, 4> kDeviceFamilyNames{"other", "nvidia", "software",
                                                                    "amd"};

DeviceFamily family_of(const DeviceInfo& device);

// A stand-in for each class of the family.
std::vector<DeviceInfo> device_classes(DeviceFamily family);

// The device, with the limits that shape kernels lowered to those of its class.
DeviceInfo within_class(DeviceInfo device);

// Plans with the options, or with the defaults where the device cannot meet them. The scratch
// buffers are numbered from `operands`.
Plan plan_for_class(const Description& op, const DeviceInfo& device, const Settings& options,
                    size_t operands);

// Every kernel that such a plan can hold on one of these classes, whatever its `most`.
std::vector<Kernel> kernels_for_classes(Description op, std::span<const DeviceInfo> classes,
                                        const Settings& options);

// Tells kernels apart.
uint64_t kernel_key(const Kernel& kernel);

}  // namespace gpubench
