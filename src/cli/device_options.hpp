// The options of every command that runs kernels.
#pragma once

#include <optional>
#include <string>

#include "bench/campaign.hpp"
#include "cli/commands.hpp"
#include "cli/result_place.hpp"
#include "config/config.hpp"

namespace gpubench {

struct DeviceArguments {
  std::string query;
  DeviceOptions options;

  void declare(CLI::App& command);
};

void declare_result_output(CLI::App& command, std::string& argument);

// Opens each chosen device in turn, with a place for its result, and returns the gravest exit code.
ExitCode on_each_device(const Tool& tool, const DeviceArguments& arguments,
                        const std::string& output_argument,
                        const std::function<ExitCode(Campaign&, ResultPlace&)>& work);

// --filter
class CaseFilter {
 public:
  void declare(CLI::App& command);

  // Throws InputError if the expression is bad or leaves no case.
  void apply(Config& config) const;

 private:
  std::string expression_;
};

// CONFIG, --set and --filter
struct ConfigArguments {
  std::string path;
  std::vector<std::string> overrides;
  CaseFilter filter;

  void declare(CLI::App& command);
  CLI::Option* declare_overrides(CLI::App& command);
  // Throws InputError also if `output` is one of the files that the config names.
  [[nodiscard]] Config read(const Tool& tool, const std::string& output) const;
};

}  // namespace gpubench
