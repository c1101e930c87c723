#include <cub/device/device_radix_sort.cuh>

#include "peer/sorts.cuh"

namespace gpubench {

cudaError_t launch_radix_sort(Launch& launch) {
  return visit_fold({launch.fold().type}, [&]<class T, Op>() {
    return with_payload(launch, [&]<class Value>(const Value* payload, Value* target_payload) {
      const auto* source = launch.pointer<const T>("source");
      auto* target = launch.pointer<T>("target");
      const auto sort = [&](auto call, auto... arrays) {
        return call(launch.temporary, launch.temporary_bytes, source, target, arrays...,
                    launch.number("size"), static_cast<int>(launch.number("begin_bit")),
                    static_cast<int>(launch.number("end_bit")), launch.stream);
      };
      using Sort = cub::DeviceRadixSort;
      const bool descending = launch.number("descending") != 0;
      if constexpr (std::is_same_v<Value, cub::NullType>) {
        return sort([&](auto&&... all) {
          return descending ? Sort::SortKeysDescending(all...) : Sort::SortKeys(all...);
        });
      } else {
        return sort(
            [&](auto&&... all) {
              return descending ? Sort::SortPairsDescending(all...) : Sort::SortPairs(all...);
            },
            payload, target_payload);
      }
    });
  });
}

}  // namespace gpubench
