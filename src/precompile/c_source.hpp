// Compiles a config's tuned variants ahead of time, into C source for the library.
#pragma once

#include <functional>
#include <string>

#include "config/config.hpp"
#include "ops/device_classes.hpp"

namespace gpubench {

using KernelCompiler = std::function<std::vector<uint32_t>(const Kernel&)>;

struct CompiledSource {
  std::string text;  // defines `const GbKernels NAME`, in C and in C++
  size_t workloads = 0;
  size_t kernels = 0;
};

// Throws InputError for a workload that the library has no operation for.
CompiledSource compile_config(const Config& config, std::span<const DeviceFamily> families,
                              const std::string& name, const KernelCompiler& compile);

}  // namespace gpubench
