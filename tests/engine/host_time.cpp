// A benchmark of the library's time on the host: creating each operation, and recording it.
#include <algorithm>
#include <chrono>
#include <cstdio>
#include <string_view>
#include <vector>

#include "operations.hpp"

namespace {

using Microseconds = std::chrono::duration<double, std::micro>;

template <class Work>
double time_us(const Work& work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return Microseconds(std::chrono::steady_clock::now() - start).count();
}

double compiling_us = 0;

template <auto Function, class... Arguments>
VkResult timed(Arguments... arguments) {
  VkResult result = VK_SUCCESS;
  compiling_us += time_us([&] { result = Function(arguments...); });
  return result;
}

PFN_vkVoidFunction device_function(VkDevice device, const char* name) {
  const PFN_vkCreateShaderModule module = timed<vkCreateShaderModule>;
  const PFN_vkCreateComputePipelines pipelines = timed<vkCreateComputePipelines>;
  if (std::string_view(name) == "vkCreateShaderModule")
    return reinterpret_cast<PFN_vkVoidFunction>(module);
  if (std::string_view(name) == "vkCreateComputePipelines")
    return reinterpret_cast<PFN_vkVoidFunction>(pipelines);
  return vkGetDeviceProcAddr(device, name);
}

PFN_vkVoidFunction instance_function(VkInstance instance, const char* name) {
  if (std::string_view(name) == "vkGetDeviceProcAddr")
    return reinterpret_cast<PFN_vkVoidFunction>(device_function);
  return vkGetInstanceProcAddr(instance, name);
}

// The median of batches, each in a fresh command buffer. Nothing is submitted.
double recording_us(const Gpu& gpu, const GbOperation* operation, bool& failed) {
  constexpr int kBatch = 100;
  const VkDeviceAddress at = gpu.address;
  const GbArguments arguments{.source = at,
                              .target = at + 128,
                              .total = at,
                              .offsets = at,
                              .flags = at,
                              .scratch = at,
                              .count_address = at,
                              .segments_address = at,
                              .payload = at,
                              .target_payload = at,
                              .keys = at,
                              .run_keys = at,
                              .run_starts = at};
  std::vector<double> times(101);
  for (double& us : times) {
    gpu_begin(&gpu);
    us = time_us([&] {
      for (int run = 0; run < kBatch; ++run)
        failed |= gb_record(operation, gpu.commands, &arguments, nullptr) != GB_SUCCESS;
    });
    gpu_end(&gpu);
  }
  std::ranges::sort(times);
  return times[times.size() / 2] / kBatch;
}

}  // namespace

int main() {
  Gpu gpu;
  gpu_open(&gpu);
  gpu_allocate(&gpu, 1024);
  gpu.handles.get_instance_proc_addr = instance_function;
  constexpr std::array kNames{"scan",           "reduce",           "append", "expand",
                              "segmented-scan", "segmented-reduce", "sort",   "histogram",
                              "reduce-by-key",  "run-length"};
  std::printf("%-18s%12s%20s%12s\n", "us", "create", "driver's compile", "record");
  bool failed = false;
  for (const GbPrimitive primitive : kPrimitives) {
    const GbDescription description = description_of(primitive, true);
    GbOperation* operation = nullptr;
    compiling_us = 0;
    const double create_us =
        time_us([&] { gb_create(&gpu.handles, &test_kernels, &description, &operation, nullptr); });
    std::printf("%-18s%12.0f%20.0f%12.2f\n", kNames.at(primitive), create_us - compiling_us,
                compiling_us, recording_us(gpu, operation, failed));
    gb_destroy(operation);
  }
  gpu_close(&gpu);
  if (failed) std::puts("Some calls failed, so these times mean nothing.");
  return failed ? 1 : 0;
}
