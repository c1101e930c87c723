#include <cub/device/device_scan.cuh>
#include <thrust/iterator/reverse_iterator.h>

#include "peer/folds.cuh"

namespace gpubench {

cudaError_t launch_scan(Launch& launch) {
  const uint32_t size = launch.number("size");
  const auto scan = [&](auto source, auto target, auto functor, auto identity) {
    if (launch.number("exclusive") != 0) {
      return cub::DeviceScan::ExclusiveScan(launch.temporary, launch.temporary_bytes, source,
                                            target, functor, identity, size, launch.stream);
    }
    return cub::DeviceScan::InclusiveScan(launch.temporary, launch.temporary_bytes, source, target,
                                          functor, size, launch.stream);
  };
  if (launch.number("backward") == 0) return with_fold(launch, scan);
  return with_fold(launch, [&](auto* source, auto* target, auto functor, auto identity) {
    return scan(thrust::make_reverse_iterator(source + size),
                thrust::make_reverse_iterator(target + size), functor, identity);
  });
}

}  // namespace gpubench
