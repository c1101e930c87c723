// Turns segments into the keys that CUB's calls by key want. A byte is enough, since they compare
// only neighbours.
#include <cub/device/device_select.cuh>
#include <thrust/iterator/counting_iterator.h>

#include "peer/launch.hpp"

namespace gpubench {
namespace {

struct HasElements {
  const uint32_t* offsets;
  __device__ bool operator()(uint32_t segment) const {
    return offsets[segment] < offsets[segment + 1];
  }
};

__global__ void write_keys(const uint32_t* offsets, const uint32_t* run_segments,
                           const uint32_t* runs, uint8_t* keys, uint32_t size) {
  const uint32_t index = blockIdx.x * blockDim.x + threadIdx.x;
  if (index >= size) return;
  uint32_t run = 0;
  for (uint32_t step = 1U << 28; step > 0; step /= 2) {
    if (run + step < *runs && offsets[run_segments[run + step]] <= index) run += step;
  }
  keys[index] = static_cast<uint8_t>(run);
}

}  // namespace

cudaError_t launch_segment_keys(Launch& launch) {
  auto* offsets = launch.pointer<uint32_t>("offsets");
  auto* run_segments = launch.pointer<uint32_t>("run_segments");
  auto* runs = launch.pointer<uint32_t>("runs");
  const cudaError_t error = cub::DeviceSelect::If(
      launch.temporary, launch.temporary_bytes, thrust::counting_iterator<uint32_t>(0),
      run_segments, runs, launch.number("segments"), HasElements{offsets}, launch.stream);
  if (error != cudaSuccess || launch.temporary == nullptr) return error;
  const uint32_t size = launch.number("size");
  write_keys<<<size / 256 + 1, 256, 0, launch.stream>>>(offsets, run_segments, runs,
                                                        launch.pointer<uint8_t>("keys"), size);
  return cudaGetLastError();
}

}  // namespace gpubench
