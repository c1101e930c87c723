#include <cub/device/device_select.cuh>
#include <thrust/iterator/counting_iterator.h>
#include <thrust/iterator/tabulate_output_iterator.h>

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

struct FillSlots {
  uint32_t* target;
  uint32_t per_item;
  uint32_t capacity;
  __host__ __device__ void operator()(uint32_t rank, uint32_t value) const {
    for (uint32_t slot = rank * per_item; slot < (rank + 1) * per_item && slot < capacity; ++slot)
      target[slot] = value;
  }
};

struct CountSlots {
  uint32_t* total;
  uint32_t per_item;
  __host__ __device__ void operator()(uint32_t /*index*/, uint32_t kept) const {
    *total = kept * per_item;
  }
};

template <class Target, class Total>
cudaError_t select_into(Launch& launch, Target target, Total total) {
  auto* source = launch.pointer<uint32_t>("source");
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

}  // namespace

cudaError_t launch_select(Launch& launch) {
  auto* target = launch.pointer<uint32_t>("target");
  auto* total = launch.pointer<uint32_t>("total");
  const uint32_t per_item = launch.number("per_item");
  const uint32_t capacity = launch.number("capacity");
  if (per_item == 1 && capacity >= launch.number("size")) return select_into(launch, target, total);
  return select_into(launch,
                     thrust::make_tabulate_output_iterator(FillSlots{target, per_item, capacity}),
                     thrust::make_tabulate_output_iterator(CountSlots{total, per_item}));
}

}  // namespace gpubench
