#pragma once

#include <filesystem>
#include <functional>
#include <mutex>
#include <optional>
#include <string>

#include "support/files.hpp"

namespace gpubench {

// An output that is whole at each stage of its making. A file gets every stage, and a stream only
// the last one reached.
class Draft {
 public:
  // Proves that it can be written.
  explicit Draft(std::filesystem::path path);

  [[nodiscard]] bool is_stdout() const { return kind_ == OutputKind::kStdout; }
  // What relative paths in it start from.
  [[nodiscard]] std::filesystem::path folder() const;

  // Runs `work`, which calls `update`. The last stage is written even if it throws or an exit is
  // forced.
  void keep(const std::function<void()>& work);
  void update(std::string text);

 private:
  void flush();

  std::filesystem::path path_;
  OutputKind kind_;
  std::mutex mutex_;
  std::optional<std::string> unwritten_;
};

}  // namespace gpubench
