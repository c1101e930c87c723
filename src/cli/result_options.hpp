// The options of the commands that write a result, and how each device gets one.
#pragma once

#include <filesystem>
#include <span>
#include <string>

#include "bench/runner.hpp"
#include "checkpoint/journal.hpp"
#include "cli/device_options.hpp"

namespace gpubench {

// -o, --label and --dump-outputs
struct ResultArguments {
  std::string output;
  std::string label;
  std::string dump_folder;

  void declare(CLI::App& command);
};

// Makes the result that a config starts from, with no cases yet.
using ResultStarter = std::function<RunResult(std::string command, const Config& config)>;
using DeviceWork = std::function<ExitCode(Runner&, const ResultPlace&, const ResultStarter&)>;

// Opens each chosen device in turn, with a place for its result that is none of `inputs`, and
// returns the gravest exit code.
ExitCode on_each_device(const Tool& tool, const DeviceArguments& device,
                        const ResultArguments& result,
                        std::span<const std::filesystem::path> inputs, const DeviceWork& work);

}  // namespace gpubench
