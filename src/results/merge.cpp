#include "results/merge.hpp"

#include <algorithm>
#include <set>
#include <unordered_map>

#include "config/values.hpp"
#include "results/comparison.hpp"
#include "support/included_files.hpp"
#include "support/log.hpp"
#include "support/private_paths.hpp"

namespace gpubench {
namespace {

void require_same_source(const RunResult& first, const RunResult& other) {
  const auto source_of = [](const RunResult& run) {
    return fmt::format("{} on {} with {} {}", run.tool_name, run.device.name,
                       run.device.driver_name, run.device.driver_version);
  };
  if (source_of(first) != source_of(other)) {
    throw InputError("{} is from {}, and {} from {}; a result holds one device's times", first.file,
                     source_of(first), other.file, source_of(other));
  }
  require_same_method(first, other);
}

void warn_of_replacing(const CaseResult& before, const CaseResult& now, const std::string& file) {
  if (before.kernel_fingerprint != now.kernel_fingerprint) {
    log(LogLevel::kWarning, "{} has other kernels in {} than in the case that it replaces", now.id,
        file);
  } else if (before.status == Status::kWrong && now.status == Status::kOk) {
    log(LogLevel::kWarning,
        "{} was wrong with the same kernels as in {}, so its fault comes and goes", now.id, file);
  }
}

// A result's config names files from the result's own folder. The files need not be there.
// NOLINTNEXTLINE(misc-no-recursion): the parser limits how deep a config nests
void move_paths(Json& json, bool is_path, const std::filesystem::path& from,
                const std::filesystem::path& to) {
  if (is_path && json.is_string() && !shipped_name(json.get<std::string>()))
    json = private_path(resolve_private_path(from / json.get<std::string>()), to);
  if (!json.is_structured()) return;
  // The keys of these are the user's own names.
  static const std::set<std::string> own_names{"numbers", "defines", "bind", "uniforms", "scratch"};
  for (const auto& entry : json.items()) {
    const std::string& key = entry.key();
    if (!own_names.contains(key) || is_path)
      move_paths(entry.value(),
                 key == "kernel" || key == "file" || key == "files" ||
                     (is_path && entry.value().is_string()),
                 from, to);
  }
}

// Every workload and case once, so that the merged result can be run as a config.
class Workloads {
 public:
  void add(Json workload) {
    if (!workload.is_object()) return;
    const Json variants = workload.value("variants", Json::array());
    workload["variants"] = Json::array();
    const auto [known, is_new] = indices_.try_emplace(json_text(workload), list_.size());
    if (is_new) list_.push_back(std::move(workload));
    for (const Json& variant : variants) {
      if (cases_.emplace(known->second, json_text(variant)).second)
        list_[known->second]["variants"].push_back(variant);
    }
  }

  [[nodiscard]] std::string text() const { return json_text(list_); }

 private:
  Json list_ = Json::array();
  std::unordered_map<std::string, size_t> indices_;
  std::set<std::pair<size_t, std::string>> cases_;
};

}  // namespace

RunResult merge_results(std::span<const RunResult> runs, const std::filesystem::path& folder) {
  RunResult merged = runs.front();
  merged.cases.clear();
  merged.complete = std::ranges::all_of(runs, &RunResult::complete);
  Workloads workloads;
  std::unordered_map<std::string_view, size_t> indices;
  for (const RunResult& run : runs) {
    require_same_source(runs.front(), run);
    for (const CaseResult& each : run.cases) {
      const auto [known, is_new] = indices.try_emplace(each.id, merged.cases.size());
      CaseResult& place = is_new ? merged.cases.emplace_back() : merged.cases[known->second];
      if (!is_new) warn_of_replacing(place, each, run.file);
      place = each;
    }
    Json own = parse_json(run.workloads_json, run.file);
    move_paths(own, false, resolve_private_path(run.file).parent_path(), folder);
    for (Json& workload : own) workloads.add(std::move(workload));
  }
  merged.workloads_json = workloads.text();
  return merged;
}

}  // namespace gpubench
