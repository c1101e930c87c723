#include "cli/result_place.hpp"

#include <cctype>

#include "results/writer.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace gpubench {
namespace {

const std::filesystem::path kDefaultFolder = "results";

// Lower-case letters and digits, with one dash for whatever lies between them.
std::string file_name_part(std::string_view text) {
  std::string part;
  for (const unsigned char letter : lower_case(text)) {
    if (std::isalnum(letter) != 0) {
      part += static_cast<char>(letter);
    } else if (!part.ends_with('-')) {
      part += '-';
    }
  }
  if (part.ends_with('-')) part.pop_back();
  return part;
}

}  // namespace

ResultPlace::ResultPlace(const std::string& argument, std::optional<size_t> device_number)
    : path_(argument) {
  if (is_stdout()) {
    if (device_number) throw InputError("-o -: several devices need a file each");
    return;
  }
  if (device_number && !path_.empty() && is_file()) {
    path_.replace_filename(
        fmt::format("{}-{}{}", path_.stem().string(), *device_number, path_.extension().string()));
  }
  prepare_output(path_.empty() ? kDefaultFolder / "result.json" : path_);
}

bool ResultPlace::is_file() const { return !is_stdout() && !is_stream(path_); }

std::filesystem::path ResultPlace::folder() const {
  if (path_.empty()) return kDefaultFolder;
  return is_file() ? path_.parent_path() : "";
}

void ResultPlace::save(const RunResult& result) {
  const std::string text = result_text(result);
  if (is_stdout()) {
    fmt::print("{}", text);
  } else if (!path_.empty()) {
    replace_file(path_, text);
  } else {
    const std::string stem =
        fmt::format("{} {} {}", result.start_time, result.command, result.device.name);
    path_ = write_new_file(kDefaultFolder / (file_name_part(stem) + ".json"), text);
  }
}

}  // namespace gpubench
