#include "support/included_files.hpp"

#include <set>

#include <re2/re2.h>

#include "support/embedded.hpp"
#include "support/files.hpp"

namespace gpubench {
namespace {

namespace fs = std::filesystem;

std::vector<std::string> names_included_by(const fs::path& file) {
  static const RE2 continuation(R"(\\(?:\r\n?|\n))", RE2::Latin1);
  // A comment may stand between the # and the word.
  static const RE2 directive(R"((?:#|\*/)[ \t]*include[ \t]*("[^"\r\n]+|<[^>\r\n]+))", RE2::Latin1);
  std::string source = read_file(file, kLargestKernelBytes);
  RE2::GlobalReplace(&source, continuation, "");
  std::vector<std::string> names;
  re2::StringPiece rest(source);
  for (std::string name; RE2::FindAndConsume(&rest, directive, &name);)
    names.push_back(name.substr(1));
  return names;
}

}  // namespace

std::vector<fs::path> with_included_files(std::span<const fs::path> kernels,
                                          const std::optional<fs::path>& kernel_folder) {
  std::vector<fs::path> files;
  std::set<fs::path> seen;
  const auto add = [&](const fs::path& file) {
    if (std::error_code missing; !fs::is_regular_file(file, missing)) return;
    // A link to a file includes what lies beside the link, so only the folder is resolved.
    const fs::path place = fs::canonical(fs::absolute(file).parent_path()) / file.filename();
    if (seen.insert(place).second) files.push_back(file);
  };
  for (const fs::path& kernel : kernels) add(kernel);
  if (kernel_folder) {
    for (const auto& [name, text] : embedded_kernels()) {
      if (!name.starts_with("starters/")) add(*kernel_folder / name);
    }
  }
  for (size_t next = 0; next < files.size();) {  // the list grows meanwhile
    const fs::path beside = files[next].parent_path();
    for (const std::string& name : names_included_by(files[next++])) {
      add(beside / name);
      if (!kernel_folder) continue;
      add(*kernel_folder / name);
      add(*kernel_folder / "include" / name);
    }
  }
  return files;
}

}  // namespace gpubench
