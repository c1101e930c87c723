#include "execute/selection.hpp"

#include <algorithm>
#include <numeric>

#include "base/error.hpp"
#include "support/text.hpp"

namespace gpubench {
namespace {

std::string candidates_text(std::span<const DeviceEntry> devices, std::span<const size_t> indices) {
  std::string text;
  for (const size_t index : indices) {
    const DeviceEntry& entry = devices[index];
    text +=
        fmt::format("\n  {}: {} ({}){}", index, entry.info.identity.name,
                    name_of(entry.info.identity.type), entry.defect ? ": " + *entry.defect : "");
  }
  return text;
}

std::string bare_uuid(std::string_view text) {
  std::string result = lower_case(text);
  if (result.starts_with("gpu-")) result.erase(0, 4);  // as nvidia-smi prints it
  std::erase(result, '-');
  return result;
}

bool matches(const DeviceIdentity& device, size_t index, const std::string& query) {
  // "4090" is part of a name, but "1" must not be.
  if (query.size() <= 2 && query.find_first_not_of("0123456789") == std::string::npos) {
    return std::stoul(query) == index;
  }
  if (find_name(query, kDeviceTypeNames)) return query == name_of(device.type);
  return bare_uuid(query) == bare_uuid(device.uuid) ||
         lower_case(device.name).find(query) != std::string::npos;
}

}  // namespace

std::vector<size_t> select_devices(std::span<const DeviceEntry> devices, std::string_view query) {
  std::vector<size_t> all(devices.size());
  std::iota(all.begin(), all.end(), size_t{0});
  const std::string wanted = lower_case(trimmed(query));
  std::vector<size_t> chosen = all;
  if (!wanted.empty() && wanted != "all") {
    std::erase_if(chosen, [&](size_t i) { return !matches(devices[i].info.identity, i, wanted); });
    if (chosen.empty()) {
      throw DeviceError("no device matches \"{}\". There are:{}", query,
                        candidates_text(devices, all));
    }
    if (chosen.size() > 1) {
      throw InputError("several devices match \"{}\":{}", query, candidates_text(devices, chosen));
    }
  }

  std::vector<size_t> usable = chosen;
  std::erase_if(usable, [&](size_t i) { return devices[i].defect.has_value(); });
  if (usable.empty()) throw DeviceError("no usable device:{}", candidates_text(devices, chosen));
  if (!wanted.empty()) return usable;
  return {std::ranges::min(usable, {}, [&](size_t i) { return devices[i].info.identity.type; })};
}

}  // namespace gpubench
