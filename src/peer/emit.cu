// Append and expand: the two primitives whose output's length is found on the device.
#include <algorithm>

#include <cub/device/device_copy.cuh>
#include <cub/device/device_scan.cuh>
#include <cub/device/device_select.cuh>
#include <thrust/iterator/counting_iterator.h>
#include <thrust/iterator/transform_iterator.h>

#include "peer/launch.hpp"

namespace gpubench {
namespace {

struct IsKept {
  uint32_t keep_below;
  __device__ bool operator()(uint32_t value) const { return value >> 1 < keep_below; }
};

struct IsSet {
  __device__ bool operator()(uint32_t flag) const { return flag != 0; }
};

template <class Function>
__host__ __device__ auto by_index(Function function) {
  return thrust::make_transform_iterator(thrust::counting_iterator<uint32_t>(0), function);
}

struct PairOf {
  uint32_t item;
  __host__ __device__ uint2 operator()(uint32_t index) const { return {item, index}; }
};

struct PairsOf {
  __host__ __device__ auto operator()(uint32_t item) const { return by_index(PairOf{item}); }
};

struct TargetOf {
  const uint32_t* begins;
  uint2* pairs;
  __host__ __device__ uint2* operator()(uint32_t item) const { return pairs + begins[item]; }
};

struct LengthOf {
  const uint32_t* begins;
  const uint32_t* counts;
  uint32_t* total;
  uint32_t items;
  uint32_t capacity;

  __host__ __device__ uint32_t operator()(uint32_t item) const {
    const uint32_t begin = begins[item];
    const uint32_t end = begin + counts[item];
    if (item == items - 1) *total = end;  // spares CUB a launch of its own for this
    return (end < capacity ? end : capacity) - (begin < capacity ? begin : capacity);
  }
};

}  // namespace

cudaError_t launch_select(Launch& launch) {
  auto* source = launch.pointer<uint32_t>("source");
  auto* target = launch.pointer<uint32_t>("target");
  auto* total = launch.pointer<uint32_t>("total");
  auto* flags = launch.pointer<uint32_t>("flags");
  const uint32_t size = launch.number("size");
  const IsKept is_kept{launch.number("keep_below")};
  const thrust::counting_iterator<uint32_t> indices(0);
  const auto flagged = [&](auto values, auto tested, auto test) {
    return cub::DeviceSelect::FlaggedIf(launch.temporary, launch.temporary_bytes, values, tested,
                                        target, total, size, test, launch.stream);
  };
  const bool emits_indices = launch.number("emits_indices") != 0;
  if (launch.number("by_flags") != 0)
    return emits_indices ? flagged(indices, flags, IsSet{}) : flagged(source, flags, IsSet{});
  if (emits_indices) return flagged(indices, source, is_kept);
  return cub::DeviceSelect::If(launch.temporary, launch.temporary_bytes, source, target, total,
                               size, is_kept, launch.stream);
}

cudaError_t launch_expand(Launch& launch) {
  const uint32_t items = launch.number("items");
  auto* counts = launch.pointer<uint32_t>("counts");
  auto* begins = launch.pointer<uint32_t>("begins");
  auto* total = launch.pointer<uint32_t>("total");
  if (items == 0 && launch.temporary != nullptr) return cudaMemsetAsync(total, 0, 4, launch.stream);

  size_t scan_bytes = launch.temporary_bytes;
  cudaError_t error = cub::DeviceScan::ExclusiveSum(launch.temporary, scan_bytes, counts, begins,
                                                    items, launch.stream);
  if (error != cudaSuccess) return error;
  error = cub::DeviceCopy::Batched(
      launch.temporary, launch.temporary_bytes, by_index(PairsOf{}),
      by_index(TargetOf{begins, launch.pointer<uint2>("pairs")}),
      by_index(LengthOf{begins, counts, total, items, launch.number("capacity")}), items,
      launch.stream);
  launch.temporary_bytes = std::max(launch.temporary_bytes, scan_bytes);
  return error;
}

}  // namespace gpubench
