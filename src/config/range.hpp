// A sweep that is written as a range: "2^10..2^24", "0..100 step 25" or "1..4096 step *4".
#pragma once

#include <optional>
#include <vector>

#include "config/json.hpp"

namespace gpubench {

// The numbers, or nothing if the node is no text with "..". Throws InputError for a bad range.
std::optional<std::vector<Json>> read_range(const Node& node);

}  // namespace gpubench
