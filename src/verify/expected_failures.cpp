#include "verify/expected_failures.hpp"

#include "base/numeric.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace gpubench {
namespace {

bool matches_pattern(std::string_view text, std::string_view pattern) {
  const std::vector<std::string_view> parts = split(pattern, '*');
  if (parts.size() == 1) return text == pattern;
  if (!text.starts_with(parts.front())) return false;
  text.remove_prefix(parts.front().size());
  for (const std::string_view part : std::span(parts).subspan(1, parts.size() - 2)) {
    const size_t at = text.find(part);
    if (at == std::string_view::npos) return false;
    text.remove_prefix(at + part.size());
  }
  return text.ends_with(parts.back());
}

}  // namespace

ExpectedFailures::ExpectedFailures(const std::filesystem::path& path) {
  const std::string contents = read_file(path, 16 * kMiB);
  for (const std::string_view raw : split(without_bom(contents), '\n')) {
    const std::string_view line = trimmed(raw);
    if (!line.empty() && !line.starts_with('#')) lines_.push_back({lower_case(line)});
  }
}

bool ExpectedFailures::excuses(std::string_view id) {
  const std::string lower = lower_case(id);
  bool excused = false;
  for (Line& line : lines_) {
    if (matches_pattern(lower, line.pattern)) excused = line.used = true;
  }
  return excused;
}

std::vector<std::string> ExpectedFailures::unused() const {
  std::vector<std::string> patterns;
  for (const Line& line : lines_) {
    if (!line.used) patterns.push_back(line.pattern);
  }
  return patterns;
}

}  // namespace gpubench
