#include "support/compile_watchdog.hpp"

#include <algorithm>
#include <atomic>
#include <chrono>

#include "base/numeric.hpp"
#include "support/forced_exit.hpp"
#include "support/parallel.hpp"
#include "support/platform.hpp"

namespace gpubench {
namespace {

std::atomic<uint64_t> compiles_in_progress = 0;

}  // namespace

CompileWatchdog::CompileWatchdog(std::string kernel, CompileLimits limits)
    : kernel_(std::move(kernel)),
      limits_(limits),
      start_bytes_(resident_bytes()),
      thread_([this](const std::stop_token& stop) { watch(stop); }) {
  ++compiles_in_progress;
}

CompileWatchdog::~CompileWatchdog() { --compiles_in_progress; }

void CompileWatchdog::watch(const std::stop_token& stop) const {
  constexpr std::chrono::milliseconds kStep(20);
  // Memory is measured for the whole process, so each compile beside this one gets a share.
  constexpr uint64_t kBytesPerOtherCompile = 128 * kMiB;
  const auto give_up = [&](std::string_view limit) {
    force_exit(ExitCode::kBadInput, fmt::format("cannot compile {}: it takes {}", kernel_, limit));
  };
  uint64_t most_compiles = 1;
  // Counting steps leaves out the time for which the process was stopped.
  for (std::chrono::duration<double> spent = kStep; sleep_unless_stopped(stop, kStep);
       spent += kStep) {
    most_compiles = std::max(most_compiles, compiles_in_progress.load());
    const uint64_t room = limits_.mebibytes * kMiB + (most_compiles - 1) * kBytesPerOtherCompile;
    if (resident_bytes() > start_bytes_ + room)
      give_up(fmt::format("over {} MiB of memory, which --compile-memory sets", limits_.mebibytes));
    if (spent.count() > limits_.seconds)
      give_up(fmt::format("over {:g} s, which --compile-timeout sets", limits_.seconds));
  }
}

}  // namespace gpubench
