#include "checkpoint/result_place.hpp"

#include <cctype>

#include "results/writer.hpp"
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

ResultPlace::ResultPlace(const std::string& argument, std::span<const std::filesystem::path> inputs,
                         std::optional<size_t> device_number)
    : path_(argument), kind_(argument.empty() ? OutputKind::kFile : output_kind(path_)) {
  if (path_.empty()) {
    prepare_folder(kDefaultFolder);
    return;
  }
  if (device_number && is_stdout())
    throw InputError("-o {}: several devices need a file each", argument);
  if (device_number && is_file()) {
    path_.replace_filename(
        fmt::format("{}-{}{}", path_.stem().string(), *device_number, path_.extension().string()));
    kind_ = output_kind(path_);
  }
  for (const auto& input : inputs) refuse_to_replace(input, path_);
  prepare_output(path_);
}

std::filesystem::path ResultPlace::folder() const {
  return path_.empty() ? kDefaultFolder : output_folder(path_);
}

void ResultPlace::save(const RunResult& result) {
  const std::string text = result_text(result);
  if (!path_.empty()) {
    replace_file(path_, text);
  } else {
    const std::string stem =
        fmt::format("{} {} {}", result.start_time, result.command, result.device.name);
    path_ = write_new_file(kDefaultFolder / (file_name_part(stem) + ".json"), text);
  }
}

}  // namespace gpubench
