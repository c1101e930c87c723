// Everything that asks the operating system directly.
#pragma once

#include <atomic>
#include <cstdint>
#include <cstdio>
#include <exception>
#include <functional>
#include <optional>
#include <string>

namespace gpubench {

struct HostInfo {
  std::string name;
  std::string system;
  uint32_t cores = 0;
};

HostInfo host_info();

bool is_terminal(std::FILE* stream);
bool use_colour(std::FILE* stream);

struct Interrupted : std::exception {};

// From now on the first Ctrl-C or SIGTERM is only noted, and a second ends the process.
void catch_interrupts();
void throw_if_interrupted();

// What the process could still take, within the machine's memory and its own limits.
std::optional<uint64_t> free_host_bytes();

// Waits until what was written is on the disk, and returns whether that worked.
bool flush_to_disk(std::FILE* file);

// A driver's threads are still running a kernel, and would crash in the libraries' destructors.
void forbid_exit_handlers();
// Ends the process at once with this code, if that was called.
void exit_now_if_needed(int code);

struct ChildOutcome {
  std::optional<int> code;  // unless it crashed
  bool progressed = false;
};

// Runs `work` in a copy of this process, which must have one thread. The copy is told of interrupts
// and dies with this process. It may set the flag that it is given.
ChildOutcome run_in_child(const std::function<int(std::atomic<bool>& progressed)>& work);

}  // namespace gpubench
