// Runs the program again in a child process, for as long as it crashes and yet gets further.
#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "base/error.hpp"

namespace gpubench {

// One try at finishing a run. The supervisor and its child talk through files in a folder.
class Attempt {
 public:
  // Makes this process the child, in which a driver's call of exit() counts as a crash.
  explicit Attempt(std::filesystem::path folder);

  [[nodiscard]] bool is_after_crash() const;
  // The config, if it came through a pipe, which only the supervisor could read.
  [[nodiscard]] std::optional<std::string> piped_config() const;

  // Says that a crash from now on leaves the result further than it was.
  void note_progress() const;

 private:
  std::filesystem::path folder_;
};

// The child's command line, given the folder of its Attempt.
using ChildArguments = std::function<std::vector<std::string>(const std::string& folder)>;

// Returns the exit code of the first child that ends on purpose.
ExitCode supervise(const ChildArguments& arguments, const std::optional<std::string>& piped_config);

}  // namespace gpubench
