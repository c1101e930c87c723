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
  if (!timing) return std::string(name_of(status));
  if (is_unsteady()) return "unsteady";
  if (std::ranges::any_of(warnings, [](const std::string& w) { return w.starts_with(kSuspect); })) {
    return std::string(kSuspect);
  }
  return timing->precise ? "ok" : "noisy";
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
