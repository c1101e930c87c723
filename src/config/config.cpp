#include "config/config.hpp"

#include "custom/custom_variant.hpp"
#include "support/included_files.hpp"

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

std::vector<std::filesystem::path> Config::files(
    const std::optional<std::filesystem::path>& kernel_folder) const {
  std::vector<std::filesystem::path> files;
  std::vector<std::filesystem::path> kernels;
  std::set<std::filesystem::path> data_seen;
  std::set<const CustomPasses*> variants_seen;
  for (const Workload& workload : workloads) {
    for (const auto& [name, value] : workload.given.values()) {
      const auto* file = std::get_if<FilePath>(&value);
      if (file == nullptr) continue;
      std::error_code ignored;
      if (data_seen.insert(weakly_canonical(file->path, ignored)).second)
        files.push_back(file->path);
    }
    for (const CaseSpec& spec : workload.cases) {
      const CustomPasses* custom = spec.variant->custom.get();
      if (custom == nullptr || !variants_seen.insert(custom).second) continue;
      for (const CustomPass& pass : custom->passes) kernels.push_back(pass.kernel);
    }
  }
  std::ranges::move(with_included_files(kernels, kernel_folder), std::back_inserter(files));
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
