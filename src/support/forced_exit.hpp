// Ending the process while its main thread is stuck in code that cannot be told to stop, such as a
// compiler or a driver.
#pragma once

#include <functional>
#include <mutex>
#include <string_view>
#include <thread>

#include "base/error.hpp"

namespace gpubench {

// Runs the steps of the ExitSteps that exists, if any, logs the message, and ends the process.
[[noreturn]] void force_exit(ExitCode code, std::string_view message);

// What a forced exit does first, on its own thread. Only one may exist at a time.
class ExitSteps {
 public:
  // `save` writes files and is waited for. `print` is cut short, since a pipe may never be read.
  ExitSteps(std::function<void()> save, std::function<void()> print);
  ExitSteps(const ExitSteps&) = delete;
  ExitSteps& operator=(const ExitSteps&) = delete;
  ~ExitSteps();
};

// A forced exit waits until this lock is released.
[[nodiscard]] std::unique_lock<std::recursive_mutex> delay_forced_exit();

// Catches Ctrl-C and SIGTERM. For as long as the returned thread lives, it forces an exit if the
// program has not ended by itself soon after one.
[[nodiscard]] std::jthread watch_for_interrupts();

}  // namespace gpubench
