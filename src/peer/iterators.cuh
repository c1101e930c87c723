#pragma once

#include <cstdint>

#include <thrust/iterator/counting_iterator.h>
#include <thrust/iterator/transform_iterator.h>

namespace gpubench {

// function(0), function(1), ...
template <class Function>
__host__ __device__ auto by_index(Function function) {
  return thrust::make_transform_iterator(thrust::counting_iterator<uint32_t>(0), function);
}

}  // namespace gpubench
