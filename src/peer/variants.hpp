#pragma once

#include <string>

#include "model/primitive.hpp"
#include "peer/launch.hpp"

namespace gpubench {

// The variant "cub" of a primitive.
Variant cub_variant(const Primitive& primitive);

// What runs a pass whose kernel has this source.
Launcher launcher_of(const std::string& source);

inline void check_cuda(cudaError_t error) {
  if (error != cudaSuccess) throw DeviceError("CUDA: {}", cudaGetErrorString(error));
}

}  // namespace gpubench
