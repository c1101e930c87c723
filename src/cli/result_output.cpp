#include "cli/result_output.hpp"

#include <algorithm>
#include <cctype>

#include <fmt/chrono.h>

#include "config/writer.hpp"
#include "results/writer.hpp"
#include "support/embedded.hpp"
#include "support/files.hpp"
#include "support/log.hpp"
#include "support/text.hpp"

namespace gpubench {
namespace {

using SteadyClock = std::chrono::steady_clock;

const std::filesystem::path kDefaultFolder = "results";
constexpr std::chrono::seconds kCheckpointPeriod{1};
constexpr int kRunTimePerSaveTime = 50;

// Lower-case letters and digits, with one dash for whatever lies between them.
std::string file_name_part(std::string_view text) {
  std::string part;
  for (const unsigned char letter : lower_case(text)) {
    if (std::isalnum(letter) != 0) {
      part += static_cast<char>(letter);
    } else if (!part.ends_with('-')) {
      part += '-';
    }
  }
  if (part.ends_with('-')) part.pop_back();
  return part;
}

}  // namespace

RunResult start_result(const Tool& tool, std::string command, const DeviceInfo& device,
                       const Config& config) {
  return {.command = std::move(command),
          .tool_name = std::string(tool.name),
          .tool_version = std::string(tool_version()),
          .tool_commit = std::string(tool_commit()),
          .device = device.identity,
          .host = host_info(),
          .start_time = fmt::format("{:%Y-%m-%dT%H:%M:%SZ}", fmt::gmtime(std::time(nullptr))),
          .measure = config.measure,
          .workloads_json = json_text(config_json(config, ".").at("workloads"))};
}

ExitCode exit_code_of(const RunResult& result) {
  const auto any = [&](Status status) {
    return std::ranges::any_of(result.cases, [&](const CaseResult& each) {
      return each.status == status && !each.expected_failure;
    });
  };
  if (any(Status::kWrong)) return ExitCode::kWrongOutput;
  const bool all_skipped = result.count(Status::kSkipped) == result.cases.size();
  return any(Status::kError) || all_skipped ? ExitCode::kDeviceError : ExitCode::kDone;
}

ResultOutput::ResultOutput(std::string argument, std::optional<size_t> device_number)
    : argument_(std::move(argument)),
      path_(argument_),
      next_checkpoint_(SteadyClock::now() + kCheckpointPeriod) {
  if (is_stdout()) {
    if (device_number) throw InputError("-o -: several devices need a file each");
    return;
  }
  if (device_number && !path_.empty()) {
    path_.replace_filename(
        fmt::format("{}-{}{}", path_.stem().string(), *device_number, path_.extension().string()));
  }
  prepare_output(path_.empty() ? kDefaultFolder / "result.json" : path_);
}

void ResultOutput::save(const RunResult& result) {
  const std::string text = result_text(result);
  if (!path_.empty()) {
    replace_file(path_, text);
    return;
  }
  const std::string stem =
      fmt::format("{} {} {}", result.start_time, result.command, result.device.name);
  path_ = write_new_file(kDefaultFolder / (file_name_part(stem) + ".json"), text);
}

void ResultOutput::checkpoint(const RunResult& result) {
  const auto start = SteadyClock::now();
  if (is_stdout() || start < next_checkpoint_ || is_stream(path_)) return;
  save(result);
  const auto end = SteadyClock::now();
  next_checkpoint_ =
      end + std::max<SteadyClock::duration>(kCheckpointPeriod, kRunTimePerSaveTime * (end - start));
}

void ResultOutput::finish(const RunResult& result, std::string_view summary) {
  if (is_stdout()) {
    fmt::print("{}", result_text(result));
    return;
  }
  fmt::print("{}", summary);
  std::fflush(stdout);
  save(result);
  log(LogLevel::kInfo, "saved {}", path_.string());
}

}  // namespace gpubench
