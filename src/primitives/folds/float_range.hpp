// Whether the user's floats can be summed or multiplied within the range of their type.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "ops/fold.hpp"
#include "primitives/layouts/layout.hpp"

namespace gpubench {

struct RangeRisk {
  bool is_certain = false;  // or else only some orders of operations leave the range
  std::string reason;
};

// `elements` are of the fold's type, and the fold rounds. Each segment is a total of its own.
std::optional<RangeRisk> range_risk(Fold fold, const void* elements, const Layout& segments,
                                    bool backward);

}  // namespace gpubench
