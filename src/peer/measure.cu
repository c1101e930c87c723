#include <cub/version.cuh>

#include "peer/launch.hpp"

namespace gpubench {
namespace {

// The buffers of one direction, whose quads are numbered as one row.
struct StreamBuffers {
  static constexpr int kMost = 4;

  StreamBuffers(const Launch& launch, const std::string& role) {
    for (int index = 0; index < kMost; ++index) {
      const std::string name = role + std::to_string(index);
      const bool is_used = launch.values.contains(name);
      starts[index] = index == 0 ? 0 : is_used ? launch.number(name + "_start") : UINT32_MAX;
      origins[index] = is_used ? launch.pointer<uint4>(name) - starts[index] : nullptr;
    }
  }

  __device__ uint4* at(uint32_t quad) const {
    uint4* origin = origins[0];
#pragma unroll
    for (int index = 1; index < kMost; ++index)
      origin = quad >= starts[index] ? origins[index] : origin;
    return origin + quad;
  }

  uint4* origins[kMost];  // where each would have quad 0
  uint32_t starts[kMost];
};

struct StreamArguments {
  StreamBuffers sources;
  StreamBuffers targets;
  uint32_t read_quads;
  uint32_t write_quads;
  uint32_t reads_per_group;
  uint32_t writes_per_group;
  uint32_t zero;
};

template <uint32_t kRows>
__global__ void stream_kernel(StreamArguments args) {
  const uint32_t first_read = blockIdx.x * args.reads_per_group;
  const uint32_t end_read = min(first_read + args.reads_per_group, args.read_quads);
  const uint32_t first_write = blockIdx.x * args.writes_per_group;
  const uint32_t end_write = min(first_write + args.writes_per_group, args.write_quads);
  uint4 rows[kRows];
#pragma unroll
  for (uint32_t row = 0; row < kRows; ++row) {
    const uint32_t offset = row * blockDim.x + threadIdx.x;
    const uint32_t seed = first_write + offset;
    const uint32_t index = first_read + offset;
    rows[row] = {seed * 0x9E3779B1, seed * 0x85EBCA77, seed * 0xC2B2AE3D, seed * 0x27D4EB2F};
    if (index < end_read) rows[row] = __ldg(args.sources.at(index));
  }
  uint32_t digest = 0;
#pragma unroll
  for (uint32_t row = 0; row < kRows; ++row) {
    const uint32_t index = first_write + row * blockDim.x + threadIdx.x;
    if (index < end_write) *args.targets.at(index) = rows[row];
    digest ^= rows[row].x ^ rows[row].y ^ rows[row].z ^ rows[row].w;
  }
  if ((digest & args.zero) != 0) args.targets.at(0)->x = digest;
}

__global__ void canary_kernel(uint32_t* sink, uint32_t steps, uint32_t zero) {
  uint32_t state = threadIdx.x;
  for (uint32_t i = 0; i < steps; ++i) state = (state ^ state >> 11) * 0x2C1B3C6D + i;
  if ((state & zero) != 0) *sink = state;
}

__global__ void fill_kernel(uint32_t* words, uint64_t count, uint32_t word) {
  const uint64_t index = uint64_t{blockIdx.x} * blockDim.x + threadIdx.x;
  if (index < count) words[index] = word;
}

}  // namespace

cudaError_t launch_stream(Launch& launch) {
  const StreamArguments args{{launch, "source"},
                             {launch, "target"},
                             launch.number("read_quads"),
                             launch.number("write_quads"),
                             launch.number("reads_per_group"),
                             launch.number("writes_per_group"),
                             launch.number("zero")};
  const std::map<uint32_t, void (*)(StreamArguments)> kernels{
      {1, stream_kernel<1>}, {2, stream_kernel<2>}, {4, stream_kernel<4>}, {8, stream_kernel<8>}};
  kernels.at(launch.number(
      "ROWS"))<<<launch.number("group_count"), launch.number("GROUP_SIZE"), 0, launch.stream>>>(
      args);
  return cudaGetLastError();
}

cudaError_t launch_canary(Launch& launch) {
  canary_kernel<<<launch.number("group_count"), launch.number("GROUP_SIZE"), 0, launch.stream>>>(
      launch.pointer<uint32_t>("sink"), launch.number("steps"), launch.number("zero"));
  return cudaGetLastError();
}

void launch_fill(cudaStream_t stream, uint32_t* words, uint64_t count, uint32_t word) {
  fill_kernel<<<count / 1024 + 1, 1024, 0, stream>>>(words, count, word);
}

cudaError_t launch_write(Launch& launch) {
  auto* target = launch.pointer<uint32_t>("target");
  const uint32_t words = launch.number("words");
  if (launch.number("copies") != 0) {
    return cudaMemcpyAsync(target, launch.pointer<uint32_t>("source"), words * sizeof(uint32_t),
                           cudaMemcpyDeviceToDevice, launch.stream);
  }
  launch_fill(launch.stream, target, words, launch.number("word"));
  return cudaGetLastError();
}

int compiled_capability() {
  cudaFuncAttributes attributes{};
  return cudaFuncGetAttributes(&attributes, fill_kernel) == cudaSuccess ? attributes.ptxVersion : 0;
}

std::string cub_version() {
  return std::to_string(CUB_MAJOR_VERSION) + "." + std::to_string(CUB_MINOR_VERSION) + "." +
         std::to_string(CUB_SUBMINOR_VERSION);
}

}  // namespace gpubench
