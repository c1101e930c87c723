#pragma once

#include <cub/util_type.cuh>

#include "peer/launch.hpp"

namespace gpubench {

// Calls `call(payload, target_payload)` with the launch's type of payload, or else CUB's NullType.
template <class Call>
cudaError_t with_payload(const Launch& launch, Call call) {
  const auto as = [&]<class Value>(Value) {
    return call(launch.pointer<const Value>("payload"), launch.pointer<Value>("target_payload"));
  };
  const uint32_t bytes = launch.number("payload_bytes");
  return bytes == 0 ? as(cub::NullType{}) : bytes == 4 ? as(uint32_t{}) : as(uint64_t{});
}

}  // namespace gpubench
