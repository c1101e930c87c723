#include <cub/device/device_reduce.cuh>
#include <cub/device/device_segmented_reduce.cuh>

#include "peer/folds.cuh"

namespace gpubench {

cudaError_t launch_reduce(Launch& launch) {
  return with_fold(launch, [&](auto* source, auto* target, auto functor, auto identity) {
    return cub::DeviceReduce::Reduce(launch.temporary, launch.temporary_bytes, source, target,
                                     launch.number("size"), functor, identity, launch.stream);
  });
}

cudaError_t launch_segmented_reduce(Launch& launch) {
  const auto* offsets = launch.pointer<const int32_t>("offsets");
  return with_fold(launch, [&](auto* source, auto* target, auto functor, auto identity) {
    return cub::DeviceSegmentedReduce::Reduce(launch.temporary, launch.temporary_bytes, source,
                                              target, launch.number("segments"), offsets,
                                              offsets + 1, functor, identity, launch.stream);
  });
}

}  // namespace gpubench
