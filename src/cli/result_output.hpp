#pragma once

#include <chrono>
#include <filesystem>
#include <optional>
#include <string>

#include "cli/app.hpp"
#include "config/config.hpp"
#include "results/result.hpp"
#include "support/error.hpp"

namespace gpubench {

RunResult start_result(const Tool& tool, std::string command, const DeviceInfo& device,
                       const Config& config);

ExitCode exit_code_of(const RunResult& result);

// Where a result goes: the file named by -o, stdout for "-", or else a new file under results/.
class ResultOutput {
 public:
  // Proves that the place can be written, and changes no file. With several devices, each has a
  // number that goes into its file's name.
  explicit ResultOutput(std::string argument, std::optional<size_t> device_number = std::nullopt);

  [[nodiscard]] bool is_stdout() const { return argument_ == "-"; }

  // Saves if a second has passed, or longer once saving has become slow.
  void checkpoint(const RunResult& result);

  // Saves, and prints the summary or, for "-", the result.
  void finish(const RunResult& result, std::string_view summary);

 private:
  void save(const RunResult& result);

  std::string argument_;
  std::filesystem::path path_;
  std::chrono::steady_clock::time_point next_checkpoint_;
};

}  // namespace gpubench
