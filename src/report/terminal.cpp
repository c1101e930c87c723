#include "report/terminal.hpp"

#include <fmt/color.h>
#include <fmt/ranges.h>

#include "support/text.hpp"

namespace gpubench {

std::string painted(std::string_view text, Tone tone, bool colour) {
  using enum fmt::terminal_color;
  const std::array<fmt::text_style, 5> styles{
      {{}, fmt::emphasis::bold, fmt::fg(green), fmt::fg(yellow), fmt::fg(red)}};
  return fmt::format(colour ? styles.at(static_cast<size_t>(tone)) : fmt::text_style(), "{}", text);
}

Tone tone_of(const CaseResult& result) {
  if (result.status == Status::kWrong || result.status == Status::kError) return Tone::kBad;
  return result.verdict() == "ok" ? Tone::kGood : Tone::kDoubtful;
}

std::string paragraph(std::string_view text, size_t indent) {
  return wrapped(printable(text), std::string(indent, ' '), kTerminalColumns);
}

std::string device_text(const DeviceIdentity& device) {
  return fmt::format("{} ({}), {} {}, subgroups of {}", device.name,
                     device.type == DeviceType::kCpu ? "software, not a GPU" : name_of(device.type),
                     device.driver_name, device.driver_version, device.subgroup_size);
}

std::string machine_text(const RunResult& result) {
  return (result.host.name.empty() ? "" : result.host.name + ": ") + device_text(result.device);
}

std::string status_counts_text(const RunResult& result) {
  std::vector<std::string> parts;
  for (const Status status : {Status::kOk, Status::kWrong, Status::kError, Status::kSkipped}) {
    if (const size_t count = result.count(status); count > 0 || status == Status::kOk) {
      parts.push_back(fmt::format("{} {}", count_text(count), name_of(status)));
    }
  }
  const auto unchecked = std::ranges::count_if(result.cases, [](const CaseResult& each) {
    return each.status == Status::kOk && !each.checked;
  });
  if (unchecked > 0) parts.front() += fmt::format(" ({} of them unchecked)", count_text(unchecked));
  return fmt::format("{}{}", fmt::join(parts, ", "),
                     result.complete ? "" : "; the run is incomplete");
}

}  // namespace gpubench
