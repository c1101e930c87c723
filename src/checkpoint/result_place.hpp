#pragma once

#include <filesystem>
#include <optional>
#include <span>
#include <string>

#include "results/result.hpp"
#include "support/files.hpp"

namespace gpubench {

// Where a result goes: the file named by -o, stdout for "-", or else a new file under results/.
class ResultPlace {
 public:
  // Proves that the place can be written and is none of the inputs, and changes no file. With
  // several devices, each has a number that goes into its file's name.
  ResultPlace(const std::string& argument, std::span<const std::filesystem::path> inputs,
              std::optional<size_t> device_number = std::nullopt);

  [[nodiscard]] bool is_stdout() const { return kind_ == OutputKind::kStdout; }
  // Whether it can be saved more than once, each time replacing the last.
  [[nodiscard]] bool is_file() const { return kind_ == OutputKind::kFile; }
  // Empty until a file under results/ has been saved.
  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  [[nodiscard]] std::filesystem::path folder() const;

  void save(const RunResult& result);

 private:
  std::filesystem::path path_;
  OutputKind kind_;
};

}  // namespace gpubench
