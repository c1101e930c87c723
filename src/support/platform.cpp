#include "support/platform.hpp"

#include <atomic>
#include <csignal>
#include <cstdlib>
#include <thread>

#include <fmt/format.h>
#include <sys/utsname.h>
#include <unistd.h>

namespace gpubench {
namespace {

std::atomic<bool> interrupt_seen = false;

void note_interrupt(int signal) {
  interrupt_seen = true;
  std::signal(signal, SIG_DFL);
}

}  // namespace

HostInfo host_info() {
  utsname system{};
  uname(&system);
  return {.name = system.nodename,
          .system = fmt::format("{} {} {}", system.sysname, system.release, system.machine),
          .cores = std::thread::hardware_concurrency()};
}

bool is_terminal(std::FILE* stream) { return isatty(fileno(stream)) != 0; }

bool use_colour(std::FILE* stream) {
  const char* no_colour = std::getenv("NO_COLOR");
  return is_terminal(stream) && (no_colour == nullptr || *no_colour == '\0');
}

void catch_interrupts() {
  std::signal(SIGINT, note_interrupt);
  std::signal(SIGTERM, note_interrupt);
}

void throw_if_interrupted() {
  if (interrupt_seen) throw Interrupted();
}

}  // namespace gpubench
