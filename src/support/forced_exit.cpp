#include "support/forced_exit.hpp"

#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <mutex>

#include "support/log.hpp"
#include "support/parallel.hpp"
#include "support/platform.hpp"

namespace gpubench {
namespace {

// Together they leave half of the promised two seconds for saving.
constexpr std::chrono::milliseconds kPollPeriod(50);
constexpr std::chrono::milliseconds kTimeToUnwind(200);
constexpr std::chrono::milliseconds kTimeToPrint(750);

std::mutex steps_mutex;
std::function<void()> save_step;
std::function<void()> print_step;
std::recursive_mutex exit_mutex;

void take_step(const std::function<void()>& step) {
  try {
    if (step) step();
  } catch (const std::exception& error) {
    log_message(LogLevel::kError, error.what());
  }
}

}  // namespace

void force_exit(ExitCode code, std::string_view message) {
  // Neither lock is released, so other threads stop before they destroy or write anything.
  steps_mutex.lock();
  take_step(save_step);
  exit_mutex.lock();
  const std::jthread deadline([code] {
    std::this_thread::sleep_for(kTimeToPrint);
    std::_Exit(static_cast<int>(code));
  });
  log_message(LogLevel::kError, message);
  take_step(print_step);
  std::fflush(stdout);
  std::_Exit(static_cast<int>(code));
}

ExitSteps::ExitSteps(std::function<void()> save, std::function<void()> print) {
  const std::scoped_lock lock(steps_mutex);
  save_step = std::move(save);
  print_step = std::move(print);
}

ExitSteps::~ExitSteps() {
  const std::scoped_lock lock(steps_mutex);
  save_step = nullptr;
  print_step = nullptr;
}

std::unique_lock<std::recursive_mutex> delay_forced_exit() { return std::unique_lock(exit_mutex); }

std::jthread watch_for_interrupts() {
  catch_interrupts();
  return std::jthread([](const std::stop_token& stop) {
    while (!is_interrupted()) {
      if (!sleep_unless_stopped(stop, kPollPeriod)) return;
    }
    if (sleep_unless_stopped(stop, kTimeToUnwind))
      force_exit(ExitCode::kInterrupted, "interrupted");
  });
}

}  // namespace gpubench
