#include <cub/device/device_reduce.cuh>
#include <cub/device/device_run_length_encode.cuh>
#include <cub/device/device_scan.cuh>
#include <thrust/iterator/tabulate_output_iterator.h>

#include "peer/folds.cuh"
#include "peer/iterators.cuh"

namespace gpubench {
namespace {

// A run's start is the low word, and its length the high one.
struct OneElement {
  __host__ __device__ uint64_t operator()(uint32_t index) const {
    return uint64_t{1} << 32 | index;
  }
};

struct JoinRuns {
  __device__ uint64_t operator()(uint64_t earlier, uint64_t later) const {
    return earlier + (later >> 32 << 32);
  }
};

struct StoreRun {
  uint32_t* starts;
  uint32_t* lengths;
  __host__ __device__ void operator()(uint32_t run, uint64_t both) const {
    starts[run] = static_cast<uint32_t>(both);
    lengths[run] = static_cast<uint32_t>(both >> 32);
  }
};

}  // namespace

cudaError_t launch_run_totals(Launch& launch) {
  return with_fold(launch, [&](auto* source, auto* target, auto functor, auto /*identity*/) {
    return cub::DeviceReduce::ReduceByKey(
        launch.temporary, launch.temporary_bytes, launch.pointer<uint32_t>("keys"),
        launch.pointer<uint32_t>("run_keys"), source, target, launch.pointer<uint32_t>("total"),
        functor, launch.number("size"), launch.stream);
  });
}

// Encode gives no starts, so a scan of the lengths follows.
cudaError_t launch_encode_and_scan(Launch& launch) {
  auto* lengths = launch.pointer<uint32_t>("target");
  size_t encode_bytes = launch.temporary_bytes;
  cudaError_t error = cub::DeviceRunLengthEncode::Encode(
      launch.temporary, encode_bytes, launch.pointer<uint32_t>("source"),
      launch.pointer<uint32_t>("run_keys"), lengths, launch.pointer<uint32_t>("total"),
      static_cast<int>(launch.number("size")), launch.stream);
  if (error != cudaSuccess) return error;
  error = cub::DeviceScan::ExclusiveSum(launch.temporary, launch.temporary_bytes, lengths,
                                        launch.pointer<uint32_t>("run_starts"),
                                        launch.number("runs"), launch.stream);
  launch.temporary_bytes = std::max(launch.temporary_bytes, encode_bytes);
  return error;
}

cudaError_t launch_encode_by_key(Launch& launch) {
  const StoreRun store{launch.pointer<uint32_t>("run_starts"), launch.pointer<uint32_t>("target")};
  return cub::DeviceReduce::ReduceByKey(
      launch.temporary, launch.temporary_bytes, launch.pointer<uint32_t>("source"),
      launch.pointer<uint32_t>("run_keys"), by_index(OneElement{}),
      thrust::make_tabulate_output_iterator(store), launch.pointer<uint32_t>("total"), JoinRuns{},
      launch.number("size"), launch.stream);
}

}  // namespace gpubench
