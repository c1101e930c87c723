#include <fmt/ranges.h>

#include "cli/commands.hpp"
#include "report/terminal.hpp"
#include "results/writer.hpp"
#include "support/text.hpp"

namespace gpubench {
namespace {

std::vector<std::string_view> feature_names(const DeviceInfo& info) {
  std::vector<std::string_view> names;
  names.reserve(info.features.size());
  for (const Feature feature : info.features) names.push_back(name_of(feature));
  return names;
}

Json entry_json(size_t index, const DeviceEntry& entry) {
  Json json{{"index", index}};
  json.update(device_json(entry.info.identity));
  json["usable"] = !entry.defect;
  if (entry.defect) json["reason"] = *entry.defect;
  json["memory_bytes"] = entry.info.limits.memory_bytes;
  json["features"] = feature_names(entry.info);
  return json;
}

std::string entry_text(size_t index, const DeviceEntry& entry) {
  const DeviceInfo& info = entry.info;
  std::string text = paragraph(fmt::format("{}: {}", index, device_text(info.identity)), 0);
  if (entry.defect) return text + paragraph("Unusable: " + *entry.defect, 3);
  text += paragraph(fmt::format("{}, {} of memory, UUID {}", info.identity.api,
                                bytes_text(info.limits.memory_bytes), info.identity.uuid),
                    3);
  return text + paragraph(fmt::format("{}", fmt::join(feature_names(info), ", ")), 3);
}

}  // namespace

Action declare_devices(CLI::App& command, const Tool& tool) {
  const CLI::Option* as_json = command.add_flag("--json")->description("Print JSON");
  return [as_json, &tool] {
    const std::vector<DeviceEntry> devices = tool.open_backend()->devices();
    Json list = Json::array();
    std::string text;
    for (size_t index = 0; index < devices.size(); ++index) {
      list.push_back(entry_json(index, devices[index]));
      text += entry_text(index, devices[index]);
    }
    fmt::print("{}", *as_json ? json_text(list, 2) + "\n" : text);
    return ExitCode::kDone;
  };
}

}  // namespace gpubench
