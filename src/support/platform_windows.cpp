// The part of platform.hpp that is particular to Windows. The program's manifest makes UTF-8 its
// code page, so arguments, the environment and file names are UTF-8 in the narrow calls.
#include <chrono>
#include <csignal>
#include <cstdlib>
#include <memory>
#include <mutex>
#include <thread>

#include <fcntl.h>
#include <fmt/format.h>
#include <io.h>
#include <re2/re2.h>
#include <windows.h>
// It needs windows.h first.
#include <psapi.h>

#include "base/error.hpp"
#include "base/numeric.hpp"
#include "support/platform.hpp"

namespace gpubench {
namespace {

using Handle = std::unique_ptr<void, decltype(&CloseHandle)>;

HANDLE handle_of(std::FILE* stream) {
  // NOLINTNEXTLINE(performance-no-int-to-ptr): the C library gives handles as numbers
  return reinterpret_cast<HANDLE>(_get_osfhandle(_fileno(stream)));
}

struct CrashTrap {
  const std::string* line = nullptr;
  int code = 0;
};

thread_local CrashTrap crash_trap;

LONG WINAPI on_crash(EXCEPTION_POINTERS* crash) {
  const DWORD cause = crash->ExceptionRecord->ExceptionCode;
  if ((cause == EXCEPTION_STACK_OVERFLOW || cause == EXCEPTION_ACCESS_VIOLATION) &&
      crash_trap.line != nullptr) {
    DWORD written = 0;
    WriteFile(GetStdHandle(STD_ERROR_HANDLE), crash_trap.line->data(),
              static_cast<DWORD>(crash_trap.line->size()), &written, nullptr);
    TerminateProcess(GetCurrentProcess(), crash_trap.code);
  }
  return EXCEPTION_CONTINUE_SEARCH;
}

// As a program's C library splits its command line: backslashes are special only before a quote.
std::string quoted_argument(std::string word) {
  RE2::GlobalReplace(&word, R"re((\\*)")re", R"re(\1\1\\")re");
  RE2::Replace(&word, R"((\\+)$)", R"(\1\1)");
  return fmt::format("\"{}\"", word);
}

}  // namespace

HostInfo host_info() {
  OSVERSIONINFOA version{.dwOSVersionInfoSize = sizeof version};
  GetVersionExA(&version);  // true from Windows 10 on, which the manifest names
  return {.system = fmt::format("Windows {}.{}.{}", version.dwMajorVersion, version.dwMinorVersion,
                                version.dwBuildNumber),
          .cores = std::thread::hardware_concurrency()};
}

const std::vector<std::string>& user_names() {
  static const std::vector<std::string> names = [] {
    std::vector<std::string> found;
    if (const char* home = std::getenv("USERPROFILE"))
      found.push_back((std::filesystem::path(home) / "").parent_path().filename().string());
    if (const char* name = std::getenv("USERNAME")) found.emplace_back(name);
    std::erase(found, "");
    return found;
  }();
  return names;
}

// Only a console that takes escape codes counts. _isatty would take NUL for one.
bool is_terminal(std::FILE* stream) {
  DWORD mode = 0;
  return GetConsoleMode(handle_of(stream), &mode) != 0 &&
         SetConsoleMode(handle_of(stream), mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING) != 0;
}

void catch_interrupts() {
  SetConsoleCtrlHandler(
      [](DWORD event) -> BOOL {
        note_interrupt();
        // Closing the console ends the process once this returns, so it leaves time to save.
        if (event >= CTRL_CLOSE_EVENT) std::this_thread::sleep_for(std::chrono::seconds(3));
        return TRUE;
      },
      TRUE);
}

std::optional<uint64_t> free_host_bytes() {
  MEMORYSTATUSEX status{.dwLength = sizeof status};
  if (GlobalMemoryStatusEx(&status) == 0) return std::nullopt;
  return std::min(status.ullAvailPhys, status.ullAvailPageFile);
}

uint64_t resident_bytes() {
  PROCESS_MEMORY_COUNTERS counters{};
  GetProcessMemoryInfo(GetCurrentProcess(), &counters, sizeof counters);
  return counters.WorkingSetSize;
}

void prepare_process() {
  for (std::FILE* stream : {stdin, stdout, stderr}) _setmode(_fileno(stream), _O_BINARY);
  SetConsoleOutputCP(CP_UTF8);
  // A crash must end the process without a dialog, and abort's own code, 3, would mean "wrong".
  SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX);
  std::signal(SIGABRT,
              [](int) { TerminateProcess(GetCurrentProcess(), STATUS_NONCONTINUABLE_EXCEPTION); });
}

// No path stands for an open file here.
std::optional<int> descriptor_named(const std::filesystem::path& /*path*/) { return std::nullopt; }

std::FILE* open_descriptor(int descriptor) { return _fdopen(_dup(descriptor), "wb"); }

bool flush_to_disk(std::FILE* file) {
  // Pipes and devices have no disk.
  return std::fflush(file) == 0 &&
         (GetFileType(handle_of(file)) != FILE_TYPE_DISK || _commit(_fileno(file)) == 0);
}

void explain_crashes(const std::string& line, int code, const std::function<void()>& work) {
  static std::once_flag installed;
  std::call_once(installed, [] { AddVectoredExceptionHandler(1, on_crash); });
  ULONG room_for_handler = 64 * kKiB;
  SetThreadStackGuarantee(&room_for_handler);
  crash_trap = {&line, code};
  const std::unique_ptr<CrashTrap, void (*)(CrashTrap*)> lift(&crash_trap,
                                                              [](CrashTrap* trap) { *trap = {}; });
  work();
}

// The child shares the console, and so hears of Ctrl-C by itself.
std::optional<int> run_self(const std::vector<std::string>& arguments) {
  std::string program(32 * kKiB, '\0');
  program.resize(GetModuleFileNameA(nullptr, program.data(), static_cast<DWORD>(program.size())));
  std::string line = quoted_argument(program);
  for (const std::string& argument : arguments) line += " " + quoted_argument(argument);

  const Handle job(CreateJobObjectA(nullptr, nullptr), CloseHandle);
  JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits{
      .BasicLimitInformation = {.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE}};
  SetInformationJobObject(job.get(), JobObjectExtendedLimitInformation, &limits, sizeof limits);
  STARTUPINFOA start{.cb = sizeof start,
                     .dwFlags = STARTF_USESTDHANDLES,
                     .hStdInput = GetStdHandle(STD_INPUT_HANDLE),
                     .hStdOutput = GetStdHandle(STD_OUTPUT_HANDLE),
                     .hStdError = GetStdHandle(STD_ERROR_HANDLE)};
  PROCESS_INFORMATION child{};
  if (CreateProcessA(program.c_str(), line.data(), nullptr, nullptr, TRUE, CREATE_SUSPENDED,
                     nullptr, nullptr, &start, &child) == 0)
    throw DeviceError("cannot start {} again: error {}", program, GetLastError());
  const Handle process(child.hProcess, CloseHandle);
  const Handle thread(child.hThread, CloseHandle);
  AssignProcessToJobObject(job.get(), process.get());
  ResumeThread(thread.get());
  WaitForSingleObject(process.get(), INFINITE);
  DWORD code = 0;
  GetExitCodeProcess(process.get(), &code);
  // A crash ends with the code of its exception.
  return code <= UINT8_MAX ? std::optional(static_cast<int>(code)) : std::nullopt;
}

// Both cmd and PowerShell leave what ids and paths hold alone between double quotes.
std::string quoted_for_shell(std::string word) { return quoted_argument(std::move(word)); }

DriverAdvice driver_advice() {
  return {
      .loader = "It is vulkan-1.dll, which comes with your GPU's driver; install the newest one.",
      .driver =
          "Install the newest driver from your GPU's maker. Those from Windows Update, and remote "
          "desktops, may lack Vulkan."};
}

}  // namespace gpubench
