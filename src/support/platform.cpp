// The part of platform.hpp that all systems share.
#include "support/platform.hpp"

#include <atomic>
#include <cstdlib>

namespace gpubench {
namespace {

std::atomic<bool> interrupt_seen = false;
std::atomic<bool> exit_handlers_forbidden = false;

}  // namespace

bool use_colour(std::FILE* stream) {
  const char* no_colour = std::getenv("NO_COLOR");
  return is_terminal(stream) && (no_colour == nullptr || *no_colour == '\0');
}

void note_interrupt() { interrupt_seen = true; }

bool is_interrupted() { return interrupt_seen; }

void throw_if_interrupted() {
  if (interrupt_seen) throw Interrupted();
}

void forbid_exit_handlers() { exit_handlers_forbidden = true; }

void exit_now_if_needed(int code) {
  if (!exit_handlers_forbidden) return;
  std::fflush(nullptr);
  std::_Exit(code);
}

}  // namespace gpubench
