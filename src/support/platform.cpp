#include "support/platform.hpp"

#include <atomic>
#include <csignal>
#include <cstdlib>
#include <fstream>
#include <memory>
#include <system_error>
#include <thread>

#include <fmt/format.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/utsname.h>
#include <sys/wait.h>
#include <unistd.h>

namespace gpubench {
namespace {

std::atomic<bool> interrupt_seen = false;
std::atomic<bool> exit_handlers_forbidden = false;

void note_interrupt(int signal) {
  interrupt_seen = true;
  std::signal(signal, SIG_DFL);
}

// The number after `key` in a file of /proc or /sys. Without a key, the file's first.
std::optional<uint64_t> number_in(const char* path, std::string_view key = "") {
  std::ifstream file(path);
  for (std::string word; word != key && file >> word;) {
  }
  uint64_t number = 0;
  return file >> number ? std::optional(number) : std::nullopt;
}

struct SharedState {
  std::atomic<bool> progressed = false;
  std::atomic<int> code = -1;  // a driver that calls exit() leaves it so
};

void check_call(bool worked, const char* name) {
  if (!worked) throw std::system_error(errno, std::generic_category(), name);
}

void wait_for(pid_t child) {
  while (waitpid(child, nullptr, WNOHANG) == 0) {
    if (interrupt_seen) kill(child, SIGUSR1);
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
  }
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
  // A parent passes interrupts on as this, since Ctrl-C may have reached its child as well.
  std::signal(SIGUSR1, [](int) { interrupt_seen = true; });
  // A file that grows past its limit is then a failed write, as on a full disk.
  std::signal(SIGXFSZ, SIG_IGN);
}

void throw_if_interrupted() {
  if (interrupt_seen) throw Interrupted();
}

std::optional<uint64_t> free_host_bytes() {
  const auto available_kib = number_in("/proc/meminfo", "MemAvailable:");
  if (!available_kib) return std::nullopt;
  uint64_t room = *available_kib * 1024;
  const auto keep_within = [&](uint64_t limit, std::string_view usage) {
    const uint64_t used = number_in("/proc/self/status", usage).value_or(0) * 1024;
    room = std::min(room, limit - std::min(limit, used));
  };
  if (const auto limit = number_in("/sys/fs/cgroup/memory.max")) keep_within(*limit, "VmRSS:");
  if (rlimit limit{}; getrlimit(RLIMIT_AS, &limit) == 0) keep_within(limit.rlim_cur, "VmSize:");
  return room;
}

bool flush_to_disk(std::FILE* file) {
  // Pipes and devices have no disk.
  return std::fflush(file) == 0 && (fsync(fileno(file)) == 0 || errno == EINVAL);
}

void forbid_exit_handlers() { exit_handlers_forbidden = true; }

void exit_now_if_needed(int code) {
  if (!exit_handlers_forbidden) return;
  std::fflush(nullptr);
  std::_Exit(code);
}

ChildOutcome run_in_child(const std::function<int(std::atomic<bool>&)>& work) {
  void* const page =
      mmap(nullptr, sizeof(SharedState), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  check_call(page != MAP_FAILED, "mmap");
  auto* const shared = std::construct_at(static_cast<SharedState*>(page));
  catch_interrupts();
  std::fflush(nullptr);
  const pid_t parent = getpid();
  const pid_t child = fork();
  check_call(child >= 0, "fork");
  if (child == 0) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (getppid() == parent) shared->code = work(shared->progressed);
    std::fflush(nullptr);
    std::_Exit(0);
  }
  wait_for(child);
  const ChildOutcome outcome{shared->code >= 0 ? std::optional<int>(shared->code) : std::nullopt,
                             shared->progressed};
  munmap(page, sizeof(SharedState));
  return outcome;
}

}  // namespace gpubench
