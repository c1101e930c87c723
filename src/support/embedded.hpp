// What the build writes into the binary.
#pragma once

#include <map>
#include <string_view>

namespace gpubench {

using EmbeddedFiles = std::map<std::string_view, std::string_view>;

// The files of kernels/, by their path within it.
const EmbeddedFiles& embedded_kernels();
// The files of configs/.
const EmbeddedFiles& embedded_configs();

// The files of src/report/page/, and the chart library.
const EmbeddedFiles& embedded_page();
const EmbeddedFiles& embedded_charts();

std::string_view tool_version();
std::string_view tool_commit();

}  // namespace gpubench
