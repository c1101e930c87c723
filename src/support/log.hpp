// Messages on stderr. spdlog is slow to compile, so only log.cpp includes it.
#pragma once

#include <chrono>
#include <cstdint>
#include <string_view>
#include <utility>

#include <fmt/format.h>

namespace gpubench {

enum class LogLevel : uint8_t { kDebug, kInfo, kWarning, kError };

void set_log_level(LogLevel level);
void log_message(LogLevel level, std::string_view message);

template <class... Args>
void log(LogLevel level, fmt::format_string<Args...> format, Args&&... args) {
  log_message(level, fmt::format(format, std::forward<Args>(args)...));
}

// Logs, for --verbose, how long its scope took.
class LoggedPhase {
 public:
  explicit LoggedPhase(std::string_view name) : name_(name) {}
  LoggedPhase(const LoggedPhase&) = delete;
  LoggedPhase& operator=(const LoggedPhase&) = delete;
  ~LoggedPhase();

 private:
  std::string_view name_;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

}  // namespace gpubench
