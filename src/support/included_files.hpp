#pragma once

#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "base/numeric.hpp"

namespace gpubench {

inline constexpr uint64_t kLargestKernelBytes = 16 * kMiB;

// A config names a shader that comes with the program as "gpubench:PATH".
inline constexpr std::string_view kShippedPrefix = "gpubench:";

// Gives that PATH.
inline std::optional<std::string> shipped_name(std::string_view kernel) {
  if (!kernel.starts_with(kShippedPrefix)) return std::nullopt;
  return std::string(kernel.substr(kShippedPrefix.size()));
}

// These kernels, the files of `kernel_folder` that replace built-in ones, and every file on disk
// that one of them includes at any depth, each once. An #include counts even where an #if leaves it
// out, since macros differ from case to case.
std::vector<std::filesystem::path> with_included_files(
    std::span<const std::filesystem::path> kernels,
    const std::optional<std::filesystem::path>& kernel_folder);

}  // namespace gpubench
