#pragma once

#include <chrono>
#include <cstddef>
#include <mutex>
#include <string>
#include <string_view>
#include <thread>

namespace gpubench {

// A bar on stderr, with the time that remains at the pace so far. Where that is no terminal, as in
// a CI job, the same goes to the log every half minute.
class Progress {
 public:
  explicit Progress(size_t total);
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress();

  void show(size_t done, std::string_view current);
  void clear() const;

 private:
  void keep_logging(const std::stop_token& stop);

  size_t total_;
  bool visible_;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  std::mutex mutex_;
  std::string latest_ = "compiling";
  std::jthread logger_;
};

}  // namespace gpubench
