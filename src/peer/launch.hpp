// The line between the host's C++ and what nvcc compiles.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <string>

#include <cuda_runtime_api.h>

#include "ops/fold.hpp"

namespace gpubench {

// A pass's arguments and numeric macros, by name.
struct Launch {
  std::map<std::string, uint64_t> values;
  cudaStream_t stream = nullptr;
  // As in CUB's own calls: with no storage, nothing runs and the bytes needed are written here.
  void* temporary = nullptr;
  size_t temporary_bytes = 0;

  [[nodiscard]] uint32_t number(const std::string& name) const {
    return static_cast<uint32_t>(values.at(name));
  }

  // Null while only the temporary storage is being sized.
  template <class T>
  [[nodiscard]] T* pointer(const std::string& name) const {
    // NOLINTNEXTLINE(performance-no-int-to-ptr): plans carry addresses as numbers
    return values.contains(name) ? reinterpret_cast<T*>(values.at(name)) : nullptr;
  }

  [[nodiscard]] Fold fold() const {
    return {static_cast<ElementType>(number("type")), static_cast<Op>(number("op"))};
  }
};

using Launcher = cudaError_t (*)(Launch&);

cudaError_t launch_scan(Launch& launch);
cudaError_t launch_reduce(Launch& launch);
cudaError_t launch_scan_by_key(Launch& launch);
cudaError_t launch_reduce_by_key(Launch& launch);
cudaError_t launch_segmented_reduce(Launch& launch);
cudaError_t launch_segment_keys(Launch& launch);
cudaError_t launch_select(Launch& launch);
cudaError_t launch_scan_and_copy(Launch& launch);
cudaError_t launch_scan_and_for(Launch& launch);
cudaError_t launch_radix_sort(Launch& launch);
cudaError_t launch_merge_sort(Launch& launch);
cudaError_t launch_histogram(Launch& launch);
cudaError_t launch_atomic_histogram(Launch& launch);
cudaError_t launch_matching_histogram(Launch& launch);
cudaError_t launch_run_totals(Launch& launch);
cudaError_t launch_encode_and_scan(Launch& launch);
cudaError_t launch_encode_by_key(Launch& launch);

// The twins of the kernels in kernels/measure/, and the rest of what a submission needs.
cudaError_t launch_stream(Launch& launch);
cudaError_t launch_canary(Launch& launch);
cudaError_t launch_digest(Launch& launch);
cudaError_t launch_write(Launch& launch);
void launch_fill(cudaStream_t stream, uint32_t* words, uint64_t count, uint32_t word);

// The compute capability that the kernels were compiled for, as 90 for 9.0; 0 if they cannot run.
int compiled_capability();
std::string cub_version();

}  // namespace gpubench
