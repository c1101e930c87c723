#include <cub/device/device_for.cuh>
#include <cub/device/device_histogram.cuh>
#include <cuda/ptx>

#include "peer/launch.hpp"

namespace gpubench {
namespace {

struct CountInput {
  uint32_t* target;
  uint32_t bins;
  __device__ void operator()(uint32_t bin) const {
    if (bin < bins) atomicAdd(target + bin, 1);
  }
};

// The lanes of a warp that have the same bin share one atomic.
struct CountAlike : CountInput {
  __device__ void operator()(uint32_t bin) const {
    const uint32_t alike = __match_any_sync(__activemask(), bin);
    const bool leads = (alike & cuda::ptx::get_sreg_lanemask_lt()) == 0;
    if (leads && bin < bins) atomicAdd(target + bin, __popc(alike));
  }
};

template <class Count>
cudaError_t count_each(Launch& launch) {
  if (launch.temporary == nullptr) return cudaSuccess;
  const Count count{CountInput{launch.pointer<uint32_t>("target"), launch.number("bins")}};
  launch_fill(launch.stream, count.target, count.bins, 0);
  return cub::DeviceFor::ForEachCopyN(launch.pointer<const uint32_t>("source"),
                                      launch.number("size"), count, launch.stream);
}

}  // namespace

cudaError_t launch_histogram(Launch& launch) {
  const uint32_t bins = launch.number("bins");
  return cub::DeviceHistogram::HistogramEven(
      launch.temporary, launch.temporary_bytes, launch.pointer<const uint32_t>("source"),
      launch.pointer<uint32_t>("target"), static_cast<int>(bins + 1), 0U, bins,
      static_cast<int>(launch.number("size")), launch.stream);
}

cudaError_t launch_atomic_histogram(Launch& launch) { return count_each<CountInput>(launch); }

cudaError_t launch_matching_histogram(Launch& launch) { return count_each<CountAlike>(launch); }

}  // namespace gpubench
