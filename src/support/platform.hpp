// Everything that asks the operating system directly.
#pragma once

#include <cstdint>
#include <cstdio>
#include <exception>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace gpubench {

struct HostInfo {
  std::string name;  // the label that the user gave, never the network name: results get published
  std::string system;
  uint32_t cores = 0;
};

HostInfo host_info();

// What the user is called in paths: the name of the home folder, and the login name.
const std::vector<std::string>& user_names();

bool is_terminal(std::FILE* stream);
bool use_colour(std::FILE* stream);

struct Interrupted : std::exception {};

// From now on Ctrl-C and SIGTERM are only noted.
void catch_interrupts();
void note_interrupt();
bool is_interrupted();
void throw_if_interrupted();

// What the process could still take, within the machine's memory and its own limits.
std::optional<uint64_t> free_host_bytes();

// The memory that the process holds now.
uint64_t resident_bytes();

// Call it first. Output then goes out byte for byte, a terminal shows UTF-8 and colour, and a write
// to a closed stdout, or past the limit on file sizes, fails as one to a full disk does.
void prepare_process();

// The open file of this process that `path` stands for: 3 for /dev/fd/3, and 1 for the file that
// stdout is redirected to. The folder of `path` must be canonical.
std::optional<int> descriptor_named(const std::filesystem::path& path);
// A stream that writes where the descriptor does, and may be closed. Null if it is not writable.
std::FILE* open_descriptor(int descriptor);

// Waits until what was written is on the disk, and returns whether that worked.
bool flush_to_disk(std::FILE* file);

// A driver's threads are still running a kernel, and would crash in the libraries' destructors.
void forbid_exit_handlers();
// Ends the process at once with this code, if that was called.
void exit_now_if_needed(int code);

// Runs `work`. If it crashes on this thread, even by overflowing the stack, the process prints the
// line to stderr and exits with the code. Nothing is saved, since the heap may be damaged.
void explain_crashes(const std::string& line, int code, const std::function<void()>& work);

// Starts this program again with these arguments, and returns its exit code, unless it crashed.
// The child is told of interrupts, and dies with this process.
std::optional<int> run_self(const std::vector<std::string>& arguments);

// The word in quotes, as the system's usual shell needs it to pass it on unchanged.
std::string quoted_for_shell(std::string word);

// What to do about a missing or old part of Vulkan.
struct DriverAdvice {
  std::string_view loader;
  std::string_view driver;
};

DriverAdvice driver_advice();

}  // namespace gpubench
