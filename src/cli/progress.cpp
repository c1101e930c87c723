#include "cli/progress.hpp"

#include <cstdio>

#include <fmt/format.h>

#include "support/log.hpp"
#include "support/platform.hpp"
#include "support/text.hpp"

namespace gpubench {

Progress::Progress(size_t total) : total_(total), visible_(is_terminal(stderr) && total > 0) {}

Progress::~Progress() { clear(); }

void Progress::clear() const {
  if (visible_) std::fputs("\r\x1b[K", stderr);
}

void Progress::show(size_t done, std::string_view current) const {
  constexpr size_t kBarColumns = 20;
  log(LogLevel::kDebug, "{}", current);
  if (!visible_) return;
  std::string remaining;
  if (done > 0) {
    const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start_;
    const auto seconds = static_cast<size_t>(elapsed.count() / static_cast<double>(done) *
                                             static_cast<double>(total_ - done));
    remaining = fmt::format(", {}:{:02} left", seconds / 60, seconds % 60);
  }
  const std::string line =
      fmt::format("[{:<{}}] {}/{}{}  {}", std::string(kBarColumns * done / total_, '#'),
                  kBarColumns, done, total_, remaining, printable(current));
  fmt::print(stderr, "\r\x1b[K{:.79}", line);
}

}  // namespace gpubench
