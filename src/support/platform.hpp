// Everything that asks the operating system directly.
#pragma once

#include <cstdint>
#include <cstdio>
#include <exception>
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

}  // namespace gpubench
