#include "support/private_paths.hpp"

#include <algorithm>
#include <vector>

#include <fmt/ranges.h>
#include <re2/re2.h>

#include "support/platform.hpp"
#include "support/text.hpp"

namespace gpubench {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kOtherUser = "**";

// "*-data" for "NAME-data".
std::string without_user_name(std::string folder_name) {
  static const RE2 as_word = [] {
    std::vector<std::string> names;
    for (const std::string& name : user_names()) names.push_back(RE2::QuoteMeta(name));
    return RE2(fmt::format("(^|[^[:alnum:]])(?:{})($|[^[:alnum:]])", fmt::join(names, "|")),
               RE2::Latin1);
  }();
  if (!user_names().empty()) RE2::GlobalReplace(&folder_name, as_word, R"(\1*\2)");
  return folder_name;
}

bool is_hidden(const fs::path& part) { return part.string().find('*') != std::string::npos; }

// The names that a hidden folder within `start` could have.
std::vector<std::string> fillings(const fs::path& start, const std::string& hidden, bool own_only) {
  const std::vector<std::string_view> pieces = split(hidden, '*');
  std::vector<std::string> names;
  if (own_only && hidden != kOtherUser) {
    for (const std::string& user : user_names())
      names.push_back(fmt::format("{}", fmt::join(pieces, user)));
    return names;
  }
  std::error_code unreadable;
  for (const auto& entry : fs::directory_iterator(start / ".", unreadable)) {
    std::string name = entry.path().filename().string();
    if (name.starts_with(pieces.front()) && name.ends_with(pieces.back()))
      names.push_back(std::move(name));
  }
  return names;
}

// The files that `path` could stand for.
std::vector<fs::path> candidates_for(const fs::path& path, bool own_only) {
  std::vector<fs::path> candidates{""};
  for (const fs::path& part : path.parent_path()) {
    std::vector<fs::path> longer;
    for (const fs::path& start : candidates) {
      for (const std::string& name :
           is_hidden(part) ? fillings(start, part.string(), own_only) : std::vector{part.string()})
        longer.push_back(start / name);
    }
    candidates = std::move(longer);
  }
  for (fs::path& each : candidates) each /= path.filename();
  std::erase_if(candidates, [](const fs::path& each) {
    std::error_code missing;
    return !fs::exists(each, missing);
  });
  return candidates;
}

}  // namespace

std::string private_path(const fs::path& file, const fs::path& folder) {
  const fs::path target = fs::weakly_canonical(fs::absolute(file).parent_path());
  const fs::path way = fs::proximate(target, fs::absolute(folder / "."));
  const bool climbs = *way.begin() == "..";
  fs::path here = fs::weakly_canonical(fs::absolute(folder / "."));
  fs::path shown;
  for (const fs::path& part : way) {
    const fs::path parent = (here / "").lexically_normal().parent_path();
    // A project may have a folder called "home" of its own, which is no folder of users.
    const bool is_home = (parent.filename() == "home" || parent.filename() == "Users") &&
                         (climbs || parent.parent_path() == parent.root_path());
    const std::string name = without_user_name(part.string());
    const bool is_others_home = is_home && name != "*" && name != ".." && name != ".";
    shown /= is_others_home ? kOtherUser : name;
    here /= part;
  }
  // The file keeps its own name, which is part of ids, even if it is a link.
  return (shown / file.filename()).lexically_normal().generic_string();
}

fs::path resolve_private_path(const fs::path& path) {
  // No home folder lies deeper in others than this, and each one multiplies the search.
  constexpr int kMostHidden = 3;
  const fs::path folder = path.parent_path();
  const auto hidden = std::count_if(folder.begin(), folder.end(), is_hidden);
  if (std::error_code missing; hidden == 0 || hidden > kMostHidden || fs::exists(path, missing))
    return path;
  for (const bool own_only : {true, false}) {
    const std::vector<fs::path> found = candidates_for(path, own_only);
    const auto is_first = [&](const fs::path& each) { return fs::equivalent(each, found.front()); };
    if (!found.empty()) return std::ranges::all_of(found, is_first) ? found.front() : path;
  }
  return path;
}

std::string without_folders(std::string_view message) {
  // A folder's name may hold spaces, but "scan.comp takes 1/8" is a file and more of the message.
  static const RE2 folders(
      R"((^|[\s("'])(?:[A-Za-z]:|(?:[^\s/\\("']+[/\\])*(?:\.\.|home|Users))?[/\\])"
      R"((?:(?:[^\s/\\]*|[^\s/\\](?:[^\n/\\.:]|\. )*)[/\\])*([^\s/\\]))",
      RE2::Latin1);
  std::string text(message);
  RE2::GlobalReplace(&text, folders, R"(\1\2)");
  return text;
}

}  // namespace gpubench
