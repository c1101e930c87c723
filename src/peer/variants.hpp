#pragma once

#include <string>

#include "model/primitive.hpp"
#include "peer/launch.hpp"

namespace gpubench {

// Each way of solving the primitive with CUB that is the quickest for some inputs.
std::vector<Variant> cub_variants(const Primitive& primitive);

// What runs a pass whose kernel has this source.
Launcher launcher_of(const std::string& source);

inline void check_cuda(cudaError_t error) {
  if (error != cudaSuccess) throw DeviceError("CUDA: {}", cudaGetErrorString(error));
}

}  // namespace gpubench
