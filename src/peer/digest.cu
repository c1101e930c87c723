// The twin of kernels/measure/digest.comp. CUB keeps the order of its outputs, so only rounding
// needs any leeway.
#include "model/leeway.hpp"
#include "peer/launch.hpp"

namespace gpubench {
namespace {

struct DigestArguments {
  const uint32_t* contents;
  const void* low;
  const void* high;
  uint32_t* sum;
  int64_t guard_words;
  int64_t words;
  int64_t free_words;
  Leeway leeway;
};

template <class T>
__device__ bool is_within_bounds(const DigestArguments& args, int64_t word) {
  const int64_t index = word * sizeof(uint32_t) / sizeof(T);
  const T value = reinterpret_cast<const T*>(args.contents)[index];
  return static_cast<const T*>(args.low)[index] <= value &&
         value <= static_cast<const T*>(args.high)[index];
}

__global__ void digest_kernel(DigestArguments args) {
  uint32_t sum = 0;
#pragma unroll 4
  for (int64_t word = blockIdx.x * blockDim.x + threadIdx.x; word < args.words;
       word += gridDim.x * blockDim.x) {
    const int64_t index = word - args.guard_words;
    if (index >= 0 && index < args.free_words) {
      if (args.leeway == Leeway::kRounding32 && is_within_bounds<float>(args, index)) continue;
      if (args.leeway == Leeway::kRounding64 && is_within_bounds<double>(args, index)) continue;
    }
    uint32_t hash = args.contents[index] + static_cast<uint32_t>(index) * 0x9E3779B1;
    hash = (hash ^ hash >> 16) * 0x2C1B3C6D;
    hash = (hash ^ hash >> 13) * 0x85EBCA77;
    sum += hash ^ hash >> 16;
  }
  atomicAdd(args.sum, sum);
}

}  // namespace

cudaError_t launch_digest(Launch& launch) {
  const DigestArguments args{launch.pointer<uint32_t>("contents"),
                             launch.pointer<void>("low"),
                             launch.pointer<void>("high"),
                             launch.pointer<uint32_t>("sums") + launch.number("port"),
                             4 * int64_t{launch.number("guard_quads")},
                             4 * int64_t{launch.number("quads")},
                             launch.number("free_words"),
                             static_cast<Leeway>(launch.number("LEEWAY"))};
  digest_kernel<<<launch.number("group_count"), launch.number("GROUP_SIZE"), 0, launch.stream>>>(
      args);
  return cudaGetLastError();
}

}  // namespace gpubench
