#include "checkpoint/supervisor.hpp"

#include <cstdlib>

#include "config/json.hpp"
#include "support/files.hpp"
#include "support/log.hpp"
#include "support/platform.hpp"

namespace gpubench {
namespace {

namespace fs = std::filesystem;

constexpr const char* kAfterCrashFile = "after-crash";
constexpr const char* kConfigFile = "config";
constexpr const char* kProgressFile = "progress";

// No run ends with this code of its own accord.
constexpr int kCrashCode = EXIT_FAILURE;

}  // namespace

Attempt::Attempt(fs::path folder) : folder_(std::move(folder)) {
  forbid_exit_handlers();  // so that only a driver reaches the one below
  std::atexit([] { std::_Exit(kCrashCode); });
}

bool Attempt::is_after_crash() const { return fs::exists(folder_ / kAfterCrashFile); }

std::optional<std::string> Attempt::piped_config() const {
  if (!fs::exists(folder_ / kConfigFile)) return std::nullopt;
  return read_file(folder_ / kConfigFile, kLargestResultBytes);
}

void Attempt::note_progress() const { replace_file(folder_ / kProgressFile, ""); }

ExitCode supervise(const ChildArguments& arguments,
                   const std::optional<std::string>& piped_config) {
  for (bool after_crash = false;; after_crash = !after_crash) {
    // This also holds off a forced exit, so that an interrupted child gets to save.
    const TemporaryPath folder(fs::temp_directory_path());
    fs::create_directory(folder.path());
    fs::permissions(folder.path(), fs::perms::owner_all);
    if (piped_config) replace_file(folder.path() / kConfigFile, *piped_config);
    if (after_crash) replace_file(folder.path() / kAfterCrashFile, "");
    const std::optional<int> code = run_self(arguments(folder.path().string()));
    if (code && code != kCrashCode) return static_cast<ExitCode>(*code);
    throw_if_interrupted();
    if (after_crash && !fs::exists(folder.path() / kProgressFile))
      throw DeviceError("the driver crashes outside of any case");
    log(LogLevel::kWarning, "the process crashed; {}",
        after_crash ? "going on without that case" : "running cases one by one to find the cause");
  }
}

}  // namespace gpubench
