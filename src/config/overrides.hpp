// The values of --set.
#pragma once

#include <span>
#include <string>

#include "config/json.hpp"

namespace gpubench {

// An object with a member for each KEY=VALUE. A value is JSON, or else a bare word; several words
// with commas between them are a list. Throws InputError where the commas may group thousands.
Json parse_overrides(std::span<const std::string> overrides);

}  // namespace gpubench
