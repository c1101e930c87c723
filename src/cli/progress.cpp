#include "cli/progress.hpp"

#include <condition_variable>
#include <cstdio>

#include <fmt/format.h>

#include "support/log.hpp"
#include "support/platform.hpp"
#include "support/text.hpp"

namespace gpubench {

Progress::Progress(size_t total) : total_(total), visible_(is_terminal(stderr) && total > 0) {
  if (!visible_)
    logger_ = std::jthread([this](const std::stop_token& stop) { keep_logging(stop); });
}

void Progress::keep_logging(const std::stop_token& stop) {
  constexpr std::chrono::seconds kPause(30);
  std::condition_variable_any waker;
  std::unique_lock lock(mutex_);
  while (!waker.wait_for(lock, stop, kPause, [&] { return stop.stop_requested(); }))
    log(LogLevel::kInfo, "still working: {}", latest_);
}

Progress::~Progress() { clear(); }

void Progress::clear() const {
  if (visible_) std::fputs("\r\x1b[K", stderr);
}

void Progress::show(size_t done, std::string_view current) {
  constexpr size_t kBarColumns = 20;
  log(LogLevel::kDebug, "{}", current);
  std::string remaining;
  if (done > 0) {
    const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start_;
    const auto seconds = static_cast<size_t>(elapsed.count() / static_cast<double>(done) *
                                             static_cast<double>(total_ - done));
    remaining = fmt::format(", {}:{:02} left", seconds / 60, seconds % 60);
  }
  const std::scoped_lock lock(mutex_);
  latest_ = fmt::format("{}/{}{}  {}", done, total_, remaining, printable(current));
  if (!visible_) return;
  const std::string line = fmt::format("[{:<{}}] {}", std::string(kBarColumns * done / total_, '#'),
                                       kBarColumns, latest_);
  fmt::print(stderr, "\r\x1b[K{:.79}", line);
}

}  // namespace gpubench
