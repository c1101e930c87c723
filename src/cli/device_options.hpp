// The options of every command that runs kernels.
#pragma once

#include <optional>
#include <string>

#include "cli/case_filter.hpp"
#include "cli/commands.hpp"
#include "config/config.hpp"

namespace gpubench {

struct DeviceArguments {
  std::string query;
  DeviceOptions options;

  void declare(CLI::App& command);
};

// CONFIG, --set and --filter
struct ConfigArguments {
  std::string path;
  std::vector<std::string> overrides;
  CaseFilter filter;
  std::optional<std::string> text;  // of the config, if it cannot be read from `path` again

  void declare(CLI::App& command);
  CLI::Option* declare_overrides(CLI::App& command);
};

// A config after its filter, and the files that no output may replace: those of the cases that the
// filter left out too. The config itself is not among them.
struct ConfigInputs {
  Config config;
  std::vector<std::filesystem::path> files;
};

// Without a path, the config is empty.
ConfigInputs read_inputs(const Tool& tool, const ConfigArguments& arguments,
                         const DeviceOptions& options);

}  // namespace gpubench
