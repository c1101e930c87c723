#pragma once

#include <filesystem>
#include <vector>

#include "execute/workspace.hpp"

namespace gpubench {

// Where --dump-outputs writes.
struct OutputDump {
  std::filesystem::path folder;
  std::vector<std::filesystem::path> inputs;  // which no output may replace

  // Writes each output of the workspace as FOLDER/CASE/NAME.npy.
  void write(const std::string& case_id, Workspace& workspace) const;
};

}  // namespace gpubench
