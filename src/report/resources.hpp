// What the driver's compiler says that each pass of a case needs, for `inspect`.
#pragma once

#include <span>
#include <string>

#include "config/json.hpp"
#include "results/result.hpp"

namespace gpubench {

std::string resources_text(const DeviceIdentity& device, std::span<const CaseResult> cases);
Json resources_json(const DeviceIdentity& device, std::span<const CaseResult> cases);

}  // namespace gpubench
