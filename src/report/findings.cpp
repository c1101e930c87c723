#include "report/findings.hpp"

#include <fmt/ranges.h>

#include "report/terminal.hpp"
#include "results/writer.hpp"

namespace gpubench {

std::string Findings::text() const { return as_text(details) + "\n" + as_text(verdict); }

std::string Findings::markdown() const {
  return as_markdown(verdict) + "\n" + as_markdown(details);
}

Document runs_document(std::span<const RunResult> runs, std::span<const Difference> differences) {
  Document document{Heading{"Runs"}};
  for (size_t run = 0; run < runs.size(); ++run) {
    document.emplace_back(
        Line{fmt::format("{}: {}, {}{}", run_letter(run), runs[run].file, runs[run].peer_prefix(),
                         device_text(runs[run].device))});
  }
  if (!differences.empty()) document.emplace_back(Heading{"What differs"});
  for (const Difference& difference : differences) {
    std::vector<std::string> parts;
    parts.reserve(runs.size());
    for (const std::string& value : difference.values)
      parts.push_back(run_letter(parts.size()) + " " + value);
    document.emplace_back(Line{fmt::format("{}: {}", difference.what, fmt::join(parts, "; "))});
  }
  return document;
}

Json runs_json(std::span<const RunResult> runs, std::span<const Difference> differences) {
  Json json{{"runs", Json::array()}, {"differences", Json::object()}};
  for (const RunResult& run : runs) {
    json["runs"].push_back({{"file", run.file}, {"device", device_json(run.device)}});
  }
  for (const Difference& each : differences) json["differences"][each.what] = each.values;
  return json;
}

Bullets first_few(const std::string& text, std::vector<std::string> names) {
  constexpr size_t kMost = 12;
  if (const size_t count = names.size(); count > kMost) {
    names.resize(kMost);
    names.back() = fmt::format("and {} more", count - kMost + 1);
  }
  return {text + (names.empty() ? "." : ":"), std::move(names)};
}

}  // namespace gpubench
