#include <cub/device/device_scan.cuh>

#include "peer/folds.cuh"

namespace gpubench {

cudaError_t launch_scan_by_key(Launch& launch) {
  auto* keys = launch.pointer<uint8_t>("keys");
  const uint32_t size = launch.number("size");
  const cuda::std::equal_to<> same;
  return with_fold(launch, [&](auto* source, auto* target, auto functor, auto identity) {
    if (launch.number("exclusive") != 0) {
      return cub::DeviceScan::ExclusiveScanByKey(launch.temporary, launch.temporary_bytes, keys,
                                                 source, target, functor, identity, size, same,
                                                 launch.stream);
    }
    return cub::DeviceScan::InclusiveScanByKey(launch.temporary, launch.temporary_bytes, keys,
                                               source, target, functor, size, same, launch.stream);
  });
}

}  // namespace gpubench
