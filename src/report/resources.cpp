#include "report/resources.hpp"

#include <set>

#include "config/writer.hpp"
#include "report/document.hpp"
#include "report/terminal.hpp"
#include "results/writer.hpp"
#include "support/text.hpp"

namespace gpubench {
namespace {

// Each driver has its own names: these are RADV's, NVIDIA's, AMD's own and Intel's.
struct ResourceColumn {
  std::string_view key;
  std::string_view title;
  std::vector<std::string_view> statistics;  // those that the driver has are summed
};

const std::array<ResourceColumn, 5> kResources{{
    {"registers", "registers", {"VGPRs", "Register Count", "numUsedVgprs"}},
    {"spills", "spills", {"Spilled VGPRs", "Spilled SGPRs", "Spill Count"}},
    {"private_bytes",
     "private bytes",
     {"Scratch size", "Stack Size", "scratchMemUsageInBytes", "Scratch Memory Size"}},
    {"shared_bytes",
     "shared bytes",
     {"LDS size", "Shared Memory Size", "ldsUsageSizeInBytes", "Workgroup Memory Size"}},
    {"occupancy", "subgroups per SIMD", {"Subgroups per SIMD"}},
}};

std::optional<uint64_t> amount_of(const ResourceColumn& resource, const PassResult& pass) {
  std::optional<uint64_t> amount;
  for (const auto& [name, value] : pass.statistics) {
    if (std::ranges::count(resource.statistics, name) > 0) amount = amount.value_or(0) + value;
  }
  return amount;
}

// A kernel that serves several passes has one row.
Cells resource_cells(const CaseResult& result) {
  Cells cells{.rows = {{"pass"}}, .holds_numbers = true};
  for (const ResourceColumn& resource : kResources) cells.rows.front().emplace_back(resource.title);
  std::set<std::string> shown;
  for (const PassResult& pass : result.passes) {
    if (!shown.insert(pass.fingerprint).second) continue;
    std::vector<std::string>& row = cells.rows.emplace_back(1, pass.label);
    for (const ResourceColumn& resource : kResources) {
      const auto amount = amount_of(resource, pass);
      row.push_back(amount ? count_text(*amount) : "-");
    }
  }
  return cells;
}

}  // namespace

std::string resources_text(const DeviceIdentity& device, std::span<const CaseResult> cases) {
  std::string text = paragraph(device_text(device), 0);
  bool has_statistics = false;
  for (const CaseResult& each : cases) {
    text += "\n" + paragraph(each.id, 0);
    if (each.status != Status::kOk) {
      text += paragraph(fmt::format("{}: {}", name_of(each.status), each.reason), 2);
    } else if (each.passes.front().statistics.empty()) {
      text += "  compiled\n";
    } else {
      has_statistics = true;
      text += as_text({resource_cells(each)});
    }
  }
  return text + (has_statistics ? "" : "\nThis driver gave no statistics.\n");
}

Json resources_json(const DeviceIdentity& device, std::span<const CaseResult> cases) {
  Json json{{"device", device_json(device)}, {"cases", Json::array()}};
  for (const CaseResult& each : cases) {
    Json entry{
        {"id", each.id}, {"status", name_of(each.status)}, {"params", settings_json(each.params)}};
    if (each.status != Status::kOk) entry["reason"] = each.reason;
    for (const PassResult& pass : each.passes) {
      Json figures{{"label", pass.label}, {"kernel", pass.kernel}};
      for (const ResourceColumn& resource : kResources) {
        if (const auto amount = amount_of(resource, pass)) figures[resource.key] = *amount;
      }
      figures["statistics"] = pass.statistics;
      entry["passes"].push_back(std::move(figures));
    }
    json["cases"].push_back(std::move(entry));
  }
  return json;
}

}  // namespace gpubench
