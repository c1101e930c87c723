#include "results/result.hpp"

#include <algorithm>
#include <filesystem>

#include "support/private_paths.hpp"

namespace gpubench {

std::optional<double> CaseResult::median_ns() const {
  return timing ? std::optional(timing->summary.median_ns) : std::nullopt;
}

std::optional<double> CaseResult::operation_ns() const {
  if (!timing || !operations) return std::nullopt;
  return timing->summary.median_ns / static_cast<double>(*operations);
}

std::optional<double> CaseResult::share_of_ceiling() const {
  if (!timing || !ceiling_ns) return std::nullopt;
  return *ceiling_ns / timing->summary.median_ns;
}

std::string CaseResult::verdict() const {
  const auto is_suspect = [](const std::string& warning) { return warning.starts_with(kSuspect); };
  std::string word(name_of(status));
  if (timing && !timing->precise) word = "noisy";
  if (timing && std::ranges::any_of(warnings, is_suspect)) word = kSuspect;
  if (is_unsteady()) word = "unsteady";
  if (checked || status != Status::kOk) return word;
  return word == "ok" ? "unchecked" : "unchecked " + word;
}

std::vector<std::pair<std::string, double>> CaseResult::pass_times() const {
  std::vector<std::pair<std::string, double>> times;
  for (const PassResult& pass : passes) {
    if (!pass.median_ns) continue;
    const bool is_unique = std::ranges::count(passes, pass.label, &PassResult::label) == 1;
    times.emplace_back(
        is_unique ? pass.label : fmt::format("{} ({})", pass.label, times.size() + 1),
        *pass.median_ns);
  }
  return times;
}

void CaseResult::fail(Status failure, std::string why) {
  status = failure;
  reason = std::move(why);
  timing.reset();
  ceiling_ns.reset();
  warnings.clear();
  for (PassResult& pass : passes) pass.median_ns.reset();
}

void CaseResult::drop_folders() {
  reason = without_folders(reason);
  for (std::string& warning : warnings) warning = without_folders(warning);
  for (PassResult& pass : passes) {
    if (without_folders(pass.kernel) != pass.kernel)
      pass.kernel = std::filesystem::path(pass.kernel).filename().string();
  }
}

std::string RunResult::cache() const {
  const auto entry = measure.values().find("cache");
  return entry != measure.values().end() ? value_text(entry->second) : "";
}

size_t RunResult::count(Status status) const {
  return std::ranges::count(cases, status, &CaseResult::status);
}

}  // namespace gpubench
