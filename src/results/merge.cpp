#include "results/merge.hpp"

#include <algorithm>
#include <set>
#include <unordered_map>

#include <re2/re2.h>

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
void move_paths(Json& workload, const std::filesystem::path& from,
                const std::filesystem::path& to) {
  // Whole pointers, since a user's buffer or macro may be called "kernel" or "file" too.
  static const RE2 names_file(
      R"(/(variants/\d+|check/against)(/passes/\d+)?/kernel|/check/files/[^/]+|)"
      R"(/(layout|values|(buffers|images)/[^/]+/fill)/file)");
  const Json leaves = workload.flatten();
  for (const auto& [pointer, leaf] : leaves.items()) {
    if (!leaf.is_string() || !RE2::FullMatch(pointer, names_file)) continue;
    if (const auto path = leaf.get<std::string>(); !shipped_name(path))
      workload[Json::json_pointer(pointer)] = private_path(resolve_private_path(from / path), to);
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
    const auto own_folder = resolve_private_path(run.file).parent_path();
    for (Json& workload : own) {
      move_paths(workload, own_folder, folder);
      workloads.add(std::move(workload));
    }
  }
  merged.workloads_json = workloads.text();
  return merged;
}

}  // namespace gpubench
