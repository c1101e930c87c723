#include "config/config.hpp"

#include "custom/custom_variant.hpp"

namespace gpubench {
namespace {

std::string joined_id(const std::string& head, const Settings& settings) {
  return settings.values().empty() ? head : head + "/" + settings.text();
}

}  // namespace

std::string Workload::id() const { return joined_id(name, given); }

std::string Workload::id_of(const CaseSpec& spec) const {
  return joined_id(name + "/" + spec.variant->name, given.with(spec.options));
}

size_t Config::case_count() const {
  size_t count = 0;
  for (const Workload& workload : workloads) count += workload.cases.size();
  return count;
}

std::set<std::filesystem::path> Config::files() const {
  std::set<std::filesystem::path> files;
  for (const Workload& workload : workloads) {
    for (const auto& [name, value] : workload.given.values()) {
      if (const auto* file = std::get_if<FilePath>(&value)) files.insert(file->path);
    }
    for (const CaseSpec& spec : workload.cases) {
      if (!spec.variant->custom) continue;
      for (const CustomPass& pass : spec.variant->custom->passes) files.insert(pass.kernel);
    }
  }
  return files;
}

void Config::keep_cases(const std::function<bool(const std::string&)>& wanted) {
  for (Workload& workload : workloads) {
    std::erase_if(workload.cases,
                  [&](const CaseSpec& spec) { return !wanted(workload.id_of(spec)); });
  }
  std::erase_if(workloads, [](const Workload& workload) { return workload.cases.empty(); });
}

}  // namespace gpubench
