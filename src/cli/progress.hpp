#pragma once

#include <chrono>
#include <cstddef>
#include <string_view>

namespace gpubench {

// A bar on stderr, if that is a terminal, with the time that remains at the pace so far.
class Progress {
 public:
  explicit Progress(size_t total);
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress();

  void show(size_t done, std::string_view current) const;
  void clear() const;

 private:
  size_t total_;
  bool visible_;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

}  // namespace gpubench
