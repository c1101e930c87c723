// The part of platform.hpp that is particular to Linux.
#include <algorithm>
#include <csignal>
#include <cstdlib>
#include <fstream>
#include <mutex>
#include <thread>

#include <boost/dll/runtime_symbol_info.hpp>
#include <boost/process/args.hpp>
#include <boost/process/child.hpp>
#include <boost/process/exe.hpp>
#include <boost/process/extend.hpp>
#include <fcntl.h>
#include <fmt/format.h>
#include <pwd.h>
#include <re2/re2.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/utsname.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/numeric.hpp"
#include "support/numbers.hpp"
#include "support/platform.hpp"

namespace gpubench {
namespace {

// The number after `key` in a file of /proc or /sys. Without a key, the file's first.
std::optional<uint64_t> number_in(const char* path, std::string_view key = "") {
  std::ifstream file(path);
  for (std::string word; word != key && file >> word;) {
  }
  uint64_t number = 0;
  return file >> number ? std::optional(number) : std::nullopt;
}

// Gives this thread a stack for the handler below, and tells that what to say.
struct CrashTrap {
  CrashTrap(const std::string& message, int exit_code) : line(message), code(exit_code) {
    const stack_t own{.ss_sp = stack.data(), .ss_flags = 0, .ss_size = stack.size()};
    sigaltstack(&own, &earlier_stack);
    current = this;
  }
  CrashTrap(const CrashTrap&) = delete;
  CrashTrap& operator=(const CrashTrap&) = delete;
  ~CrashTrap() {
    current = nullptr;
    sigaltstack(&earlier_stack, nullptr);
  }

  static inline thread_local const CrashTrap* current = nullptr;
  const std::string& line;
  int code;
  std::vector<std::byte> stack = std::vector<std::byte>(128 * kKiB);
  stack_t earlier_stack{};
};

struct sigaction earlier_crash_action{};

void on_crash(int signal, siginfo_t* info, void* /*context*/) {
  if (const CrashTrap* trap = CrashTrap::current) {
    std::ignore = write(STDERR_FILENO, trap->line.data(), trap->line.size());
    _exit(trap->code);
  }
  sigaction(signal, &earlier_crash_action, nullptr);
  // A fault happens again on return, but a signal that was sent does not.
  if (info->si_code <= 0) raise(signal);
}

}  // namespace

HostInfo host_info() {
  utsname system{};
  uname(&system);
  return {.system = fmt::format("{} {} {}", system.sysname, system.release, system.machine),
          .cores = std::thread::hardware_concurrency()};
}

const std::vector<std::string>& user_names() {
  static const std::vector<std::string> names = [] {
    std::vector<std::string> found;
    if (const char* home = std::getenv("HOME"))
      found.push_back((std::filesystem::path(home) / "").parent_path().filename());
    for (const char* variable : {"SUDO_USER", "USER"}) {
      if (const char* name = std::getenv(variable)) found.emplace_back(name);
    }
    if (const passwd* user = getpwuid(getuid())) found.emplace_back(user->pw_name);
    std::erase(found, "");
    return found;
  }();
  return names;
}

bool is_terminal(std::FILE* stream) { return isatty(fileno(stream)) != 0; }

void catch_interrupts() {
  for (const int signal : {SIGINT, SIGTERM}) std::signal(signal, [](int) { note_interrupt(); });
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

uint64_t resident_bytes() { return number_in("/proc/self/status", "VmRSS:").value_or(0) * 1024; }

void prepare_process() {
  std::signal(SIGXFSZ, SIG_IGN);
  // Otherwise the next file to be opened would take the free number, and receive the output.
  for (const int descriptor : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    if (fcntl(descriptor, F_GETFD) < 0) open("/dev/null", O_RDONLY);
  }
}

std::optional<int> descriptor_named(const std::filesystem::path& path) {
  std::error_code missing;
  if (equivalent(path.parent_path(), "/proc/self/fd", missing)) {
    if (const auto number = parse_whole(path.filename().string())) return static_cast<int>(*number);
  }
  const bool is_stdout = !is_symlink(path, missing) && equivalent(path, "/dev/stdout", missing);
  return is_stdout ? std::optional(STDOUT_FILENO) : std::nullopt;
}

std::FILE* open_descriptor(int descriptor) {
  const int copy = dup(descriptor);
  std::FILE* const file = fdopen(copy, "wb");
  if (file == nullptr) {
    close(copy);
    errno = EBADF;
  }
  return file;
}

bool flush_to_disk(std::FILE* file) {
  // Pipes and devices have no disk.
  return std::fflush(file) == 0 && (fsync(fileno(file)) == 0 || errno == EINVAL);
}

void explain_crashes(const std::string& line, int code, const std::function<void()>& work) {
  static std::once_flag installed;
  std::call_once(installed, [] {
    struct sigaction action{};
    action.sa_sigaction = on_crash;
    action.sa_flags = SA_ONSTACK | SA_SIGINFO;
    sigaction(SIGSEGV, &action, &earlier_crash_action);
  });
  const CrashTrap trap(line, code);
  work();
}

std::optional<int> run_self(const std::vector<std::string>& arguments) {
  namespace process = boost::process;
  const auto die_with_parent = [parent = getpid()](auto& /*executor*/) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (getppid() != parent) std::_Exit(EXIT_FAILURE);
  };
  process::child child(process::exe = boost::dll::program_location(), process::args = arguments,
                       process::extend::on_exec_setup = die_with_parent);
  while (child.running()) {
    if (is_interrupted()) kill(child.id(), SIGTERM);
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
  }
  return WIFEXITED(child.native_exit_code()) ? std::optional(child.exit_code()) : std::nullopt;
}

std::string quoted_for_shell(std::string word) {
  RE2::GlobalReplace(&word, "'", R"('\\'')");
  return fmt::format("'{}'", word);
}

DriverAdvice driver_advice() {
  return {
      .loader = "Install the newest one (libvulkan1 on Debian and Ubuntu).",
      .driver =
          "Install your GPU's Vulkan driver, or mesa-vulkan-drivers for a software one. On a "
          "headless "
          "machine or in a container, NVIDIA's driver also needs libEGL (libegl1 and libglvnd0)."};
}

}  // namespace gpubench
