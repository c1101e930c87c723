#include "report/remeasuring.hpp"

#include <filesystem>

#include <fmt/ranges.h>
#include <re2/re2.h>

namespace gpubench {
namespace {

std::string shell_line(std::vector<std::string> words) {
  static const RE2 plain(R"([\w./=:+,-]+)");
  for (std::string& word : words) {
    if (!RE2::FullMatch(word, plain)) word = quoted_for_shell(word);
  }
  return fmt::format("{}", fmt::join(words, " "));
}

std::string as_pattern(std::string id) {
  static const RE2 special(R"([\\^$.|?*+()[\]{}])");
  RE2::GlobalReplace(&id, special, R"(\\\0)");
  return id;
}

}  // namespace

std::vector<std::string> remeasuring_commands(std::span<const RunResult> runs, const Gate& gate,
                                              std::span<const std::string> options) {
  constexpr size_t kLongestFilter = 8000;
  std::vector<std::string> patterns;
  for (const Judgement& each : gate.judgements) {
    if (each.finding == Finding::kTooNoisy) patterns.push_back(as_pattern(each.id));
  }
  if (patterns.empty()) return {};

  const RunResult& latest = runs.back();
  const std::string stem = std::filesystem::path(latest.file).stem().string();
  const std::string again = stem + "-again.json";
  const std::string merged = stem + "-merged.json";
  std::vector<std::string> run{
      latest.tool_name, "run", latest.file, "--device", latest.device.uuid, "--set",
      "budget_ms=2000", "-o",  again};
  if (const std::string filter = fmt::format("^({})$", fmt::join(patterns, "|"));
      filter.size() <= kLongestFilter)
    run.insert(run.end(), {"--filter", filter});
  std::vector<std::string> compare{"gpubench", "compare"};
  for (const RunResult& base : runs.first(runs.size() - 1)) compare.push_back(base.file);
  compare.push_back(merged);
  compare.insert(compare.end(), options.begin(), options.end());
  return {shell_line(run), shell_line({"gpubench", "merge", latest.file, again, "-o", merged}),
          shell_line(compare)};
}

}  // namespace gpubench
