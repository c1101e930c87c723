// What the build writes into the binary.
#pragma once

#include <map>
#include <string_view>

namespace gpubench {

using EmbeddedFiles = std::map<std::string_view, std::string_view>;

// The files of kernels/, by their path within it.
const EmbeddedFiles& embedded_kernels();

std::string_view tool_version();
std::string_view tool_commit();

}  // namespace gpubench
