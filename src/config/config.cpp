#include "config/config.hpp"

#include "custom/custom_passes.hpp"
#include "custom/custom_spec.hpp"
#include "support/included_files.hpp"

namespace gpubench {
namespace {

std::string joined_id(const std::string& head, const Settings& settings) {
  return settings.values().empty() ? head : head + "/" + settings.text();
}

std::vector<std::filesystem::path> data_files_of(const Workload& workload) {
  if (workload.primitive->custom) return workload.primitive->custom->files();
  std::vector<std::filesystem::path> files;
  for (const auto& [name, value] : workload.given.values()) {
    if (const auto* file = std::get_if<FilePath>(&value)) files.push_back(file->path);
  }
  return files;
}

}  // namespace

std::vector<CaseSpec> Workload::cases_and_reference() const {
  std::vector<CaseSpec> all = cases;
  if (reference) all.push_back(*reference);
  return all;
}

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
    for (const std::filesystem::path& file : data_files_of(workload)) {
      std::error_code ignored;
      if (data_seen.insert(weakly_canonical(file, ignored)).second) files.push_back(file);
    }
    for (const CaseSpec& spec : workload.cases_and_reference()) {
      const CustomPasses* custom = spec.variant->custom.get();
      if (custom == nullptr || !variants_seen.insert(custom).second) continue;
      for (const CustomPass& pass : custom->passes) {
        const ShaderPass* shader = pass.shader();
        if (shader != nullptr && !shipped_name(shader->kernel.string()))
          kernels.push_back(shader->kernel);
      }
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
