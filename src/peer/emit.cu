// Expansions, and appends of several slots an input: a scan places each input's outputs, and a
// second call writes them.
#include <algorithm>

#include <cub/device/device_copy.cuh>
#include <cub/device/device_for.cuh>
#include <cub/device/device_scan.cuh>
#include <thrust/iterator/constant_iterator.h>

#include "peer/iterators.cuh"
#include "peer/launch.hpp"

namespace gpubench {
namespace {

// Each of these two says how many outputs an input has, and what they are.
struct Expansion {
  using Output = uint2;

  struct PairOf {
    uint32_t item;
    __host__ __device__ uint2 operator()(uint32_t index) const { return {item, index}; }
  };

  const uint32_t* source;

  const uint32_t* counts() const { return source; }
  __host__ __device__ uint32_t operator()(uint32_t item) const { return source[item]; }
  __host__ __device__ auto outputs(uint32_t item) const { return by_index(PairOf{item}); }
};

struct Repetition {
  using Output = uint32_t;

  const uint32_t* values;  // null to emit indices
  const uint32_t* keys;
  bool by_flags;
  uint32_t keep_below;
  uint32_t per_item;
  bool varying;

  auto counts() const { return by_index(*this); }
  __host__ __device__ uint32_t operator()(uint32_t item) const {
    const uint32_t key = keys[item];
    if (by_flags ? key == 0 : key >> 1 >= keep_below) return 0;
    return varying ? 1 + key % per_item : per_item;
  }
  __host__ __device__ auto outputs(uint32_t item) const {
    return thrust::make_constant_iterator(values != nullptr ? values[item] : item);
  }
};

template <class Emitter>
struct Placed {
  Emitter emitter;
  typename Emitter::Output* target;
  const uint32_t* begins;
  uint32_t* total;
  uint32_t items;
  uint32_t capacity;

  __host__ __device__ uint32_t length(uint32_t item) const {
    const uint32_t begin = begins[item];
    const uint32_t end = begin + emitter(item);
    if (item == items - 1) *total = end;  // spares CUB a launch of its own for this
    return (end < capacity ? end : capacity) - (begin < capacity ? begin : capacity);
  }
};

template <class Emitter>
struct SourceOf {
  Emitter emitter;
  __host__ __device__ auto operator()(uint32_t item) const { return emitter.outputs(item); }
};

template <class Emitter>
struct TargetOf {
  Placed<Emitter> placed;
  __host__ __device__ auto* operator()(uint32_t item) const {
    return placed.target + placed.begins[item];
  }
};

template <class Emitter>
struct LengthOf {
  Placed<Emitter> placed;
  __host__ __device__ uint32_t operator()(uint32_t item) const { return placed.length(item); }
};

template <class Emitter>
struct WriteItem {
  Placed<Emitter> placed;
  __device__ void operator()(uint32_t item) const {
    const uint32_t length = placed.length(item);
    auto* target = placed.target + placed.begins[item];
    const auto outputs = placed.emitter.outputs(item);
    for (uint32_t index = 0; index < length; ++index) target[index] = outputs[index];
  }
};

template <class Emitter, class Write>
cudaError_t scan_then(Launch& launch, const Emitter& emitter, Write write) {
  const uint32_t items = launch.number("size");
  auto* begins = launch.pointer<uint32_t>("begins");
  auto* total = launch.pointer<uint32_t>("total");
  if (items == 0 && launch.temporary != nullptr) return cudaMemsetAsync(total, 0, 4, launch.stream);

  size_t scan_bytes = launch.temporary_bytes;
  cudaError_t error = cub::DeviceScan::ExclusiveSum(launch.temporary, scan_bytes, emitter.counts(),
                                                    begins, items, launch.stream);
  if (error != cudaSuccess) return error;
  error = write(Placed<Emitter>{emitter, launch.pointer<typename Emitter::Output>("target"), begins,
                                total, items, launch.number("capacity")});
  launch.temporary_bytes = std::max(launch.temporary_bytes, scan_bytes);
  return error;
}

template <class Write>
cudaError_t scan_then(Launch& launch, Write write) {
  const auto* source = launch.pointer<uint32_t>("source");
  if (launch.number("expands") != 0) return scan_then(launch, Expansion{source}, write);
  const bool by_flags = launch.number("by_flags") != 0;
  return scan_then(launch,
                   Repetition{launch.number("emits_indices") != 0 ? nullptr : source,
                              by_flags ? launch.pointer<uint32_t>("flags") : source, by_flags,
                              launch.number("keep_below"), launch.number("per_item"),
                              launch.number("varying") != 0},
                   write);
}

}  // namespace

cudaError_t launch_scan_and_copy(Launch& launch) {
  return scan_then(launch, [&]<class Emitter>(const Placed<Emitter>& placed) {
    return cub::DeviceCopy::Batched(
        launch.temporary, launch.temporary_bytes, by_index(SourceOf<Emitter>{placed.emitter}),
        by_index(TargetOf<Emitter>{placed}), by_index(LengthOf<Emitter>{placed}), placed.items,
        launch.stream);
  });
}

cudaError_t launch_scan_and_for(Launch& launch) {
  return scan_then(launch, [&]<class Emitter>(const Placed<Emitter>& placed) {
    return cub::DeviceFor::Bulk(launch.temporary, launch.temporary_bytes, placed.items,
                                WriteItem<Emitter>{placed}, launch.stream);
  });
}

}  // namespace gpubench
