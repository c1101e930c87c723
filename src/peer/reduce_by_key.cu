#include <cub/device/device_for.cuh>
#include <cub/device/device_reduce.cuh>
#include <thrust/iterator/discard_iterator.h>
#include <thrust/iterator/permutation_iterator.h>

#include "peer/folds.cuh"
#include "peer/iterators.cuh"

namespace gpubench {
namespace {

struct SegmentOfRun {
  const uint32_t* run_segments;  // null where no segment is empty
  __host__ __device__ uint32_t operator()(uint32_t run) const {
    return run_segments != nullptr ? run_segments[run] : run;
  }
};

template <class T>
struct Fill {
  T* target;
  T value;
  __device__ void operator()(uint32_t index) const { target[index] = value; }
};

}  // namespace

cudaError_t launch_reduce_by_key(Launch& launch) {
  const bool has_empty = launch.number("has_empty") != 0;
  const SegmentOfRun segment_of{has_empty ? launch.pointer<uint32_t>("run_segments") : nullptr};
  return with_fold(launch, [&]<class T>(T* source, T* target, auto functor, T identity) {
    // An empty segment has no key, and so would get no total.
    if (has_empty && launch.temporary != nullptr) {
      const cudaError_t error =
          cub::DeviceFor::Bulk(launch.number("segments"), Fill<T>{target, identity}, launch.stream);
      if (error != cudaSuccess) return error;
    }
    return cub::DeviceReduce::ReduceByKey(
        launch.temporary, launch.temporary_bytes, launch.pointer<uint8_t>("keys"),
        thrust::make_discard_iterator(), source,
        thrust::make_permutation_iterator(target, by_index(segment_of)),
        launch.pointer<uint32_t>("runs"), functor, launch.number("size"), launch.stream);
  });
}

}  // namespace gpubench
