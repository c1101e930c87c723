#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace gpubench {

// A file with a case id on each line, in which * stands for any text. # starts a comment line.
class ExpectedFailures {
 public:
  ExpectedFailures() = default;
  explicit ExpectedFailures(const std::filesystem::path& path);

  // Whether a line matches the id of this failed case.
  bool excuses(std::string_view id);

  // The lines that have matched no failure, and so could go.
  [[nodiscard]] std::vector<std::string> unused() const;

 private:
  struct Line {
    std::string pattern;
    bool used = false;
  };

  std::vector<Line> lines_;
};

}  // namespace gpubench
