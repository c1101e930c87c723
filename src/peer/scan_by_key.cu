#include <cub/device/device_scan.cuh>
#include <thrust/binary_search.h>
#include <thrust/execution_policy.h>

#include "peer/folds.cuh"

namespace gpubench {
namespace {

__global__ void write_keys(const uint32_t* offsets, uint32_t segments, uint32_t* keys,
                           uint32_t size) {
  const uint32_t index = blockIdx.x * blockDim.x + threadIdx.x;
  if (index >= size) return;
  keys[index] = thrust::upper_bound(thrust::seq, offsets, offsets + segments, index) - offsets;
}

}  // namespace

cudaError_t launch_segment_keys(Launch& launch) {
  const uint32_t size = launch.number("size");
  write_keys<<<size / 256 + 1, 256, 0, launch.stream>>>(launch.pointer<uint32_t>("offsets"),
                                                        launch.number("segments"),
                                                        launch.pointer<uint32_t>("keys"), size);
  return cudaGetLastError();
}

cudaError_t launch_scan_by_key(Launch& launch) {
  auto* keys = launch.pointer<uint32_t>("keys");
  const uint32_t size = launch.number("size");
  const cuda::std::equal_to<> same;
  return with_fold<false>(launch, [&](auto* source, auto* target, auto functor, auto identity) {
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
