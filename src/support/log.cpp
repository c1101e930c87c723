#include "support/log.hpp"

#include <array>
#include <memory>

#include <spdlog/logger.h>
#include <spdlog/sinks/ansicolor_sink.h>

#include "support/platform.hpp"
#include "support/text.hpp"

namespace gpubench {
namespace {

spdlog::level::level_enum spdlog_level(LogLevel level) {
  constexpr std::array kLevels{spdlog::level::debug, spdlog::level::info, spdlog::level::warn,
                               spdlog::level::err};
  return kLevels.at(static_cast<size_t>(level));
}

spdlog::logger& logger() {
  static spdlog::logger instance = [] {
    const auto colour = use_colour(stderr) ? spdlog::color_mode::always : spdlog::color_mode::never;
    spdlog::logger made("gpubench",
                        std::make_shared<spdlog::sinks::ansicolor_stderr_sink_mt>(colour));
    // On a terminal a message replaces the progress bar's line.
    made.set_pattern(is_terminal(stderr) ? "\r\x1b[K%^%l%$: %v" : "%l: %v");
    return made;
  }();
  return instance;
}

}  // namespace

void set_log_level(LogLevel level) { logger().set_level(spdlog_level(level)); }

void log_message(LogLevel level, std::string_view message) {
  // Messages quote names, paths and shaders.
  logger().log(spdlog_level(level), printable_lines(message));
}

// NOLINTNEXTLINE(bugprone-exception-escape): the logger catches its own errors
LoggedPhase::~LoggedPhase() {
  const std::chrono::duration<double, std::milli> took = std::chrono::steady_clock::now() - start_;
  logger().debug("  {}: {:.0f} ms", name_, took.count());
}

}  // namespace gpubench
