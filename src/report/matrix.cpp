#include "report/matrix.hpp"

#include <algorithm>
#include <map>

#include "report/terminal.hpp"
#include "support/text.hpp"

namespace gpubench {
namespace {

struct Tally {
  std::string_view primitive;
  std::string_view variant;
  size_t passed = 0;
  size_t failed = 0;
  size_t expected = 0;
  size_t skipped = 0;
  bool checked = false;

  void add(const CaseResult& result) {
    if (result.status == Status::kOk) {
      ++passed;
      checked |= result.checked;
    } else if (result.status == Status::kSkipped) {
      ++skipped;
    } else {
      ++(result.expected_failure ? expected : failed);
    }
  }

  [[nodiscard]] std::string verdict(bool colour) const {
    if (failed > 0) return painted("FAIL", Tone::kBad, colour);
    if (checked) return painted("pass", Tone::kGood, colour);
    return painted(passed > 0 ? "unchecked" : "skip", Tone::kDoubtful, colour);
  }
};

}  // namespace

std::string conformance_matrix(const RunResult& result, bool colour) {
  std::vector<Tally> tallies;
  std::map<std::string_view, size_t> skip_reasons;
  for (const CaseResult& each : result.cases) {
    auto tally = std::ranges::find_if(tallies, [&](const Tally& known) {
      return known.primitive == each.primitive && known.variant == each.variant;
    });
    if (tally == tallies.end()) tally = tallies.insert(tally, {each.primitive, each.variant});
    tally->add(each);
    if (each.status == Status::kSkipped) ++skip_reasons[each.reason];
  }

  constexpr std::string_view kRow = "{:<17} {:<22} {:>7} {:>7} {:>9} {:>7}  {}\n";
  std::string text =
      painted(paragraph(device_text(result.device), 0), Tone::kStrong, colour) + "\n";
  text += fmt::format(kRow, "primitive", "variant", "pass", "fail", "expected", "skip", "verdict");
  for (const Tally& tally : tallies) {
    text += fmt::format(kRow, tally.primitive, printable(tally.variant), tally.passed, tally.failed,
                        tally.expected, tally.skipped, tally.verdict(colour));
  }
  if (!skip_reasons.empty()) text += "\nSkipped:\n";
  for (const auto& [reason, count] : skip_reasons) {
    text += paragraph(fmt::format("{} x {}", count, reason), 2);
  }
  return fmt::format("{}\n{}\n", text, status_counts_text(result));
}

}  // namespace gpubench
