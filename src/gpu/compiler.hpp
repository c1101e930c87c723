#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <vector>

#include "plan/plan.hpp"

namespace gpubench {

// GLSL to SPIR-V, or SPIR-V as it is. A file in `folder` replaces the built-in one of the same
// path. Throws InputError with the compiler's messages.
std::vector<uint32_t> compile_kernel(const Kernel& kernel,
                                     const std::optional<std::filesystem::path>& folder);

}  // namespace gpubench
