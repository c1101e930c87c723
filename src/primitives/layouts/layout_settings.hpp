// The "layout" object of a workload.
#pragma once

#include <span>
#include <vector>

#include "plan/settings.hpp"
#include "primitives/layouts/layout.hpp"

namespace gpubench {

// The layout's own parameters, followed by `others`.
Parameters layout_parameters_and(const Parameters& others);

// Throws BadSetting for a mix of forms, or a total over the limit. It builds no layout.
void validate_layout(const Settings& settings);

Layout make_layout(const Settings& settings);

Settings pattern_layout(std::vector<uint32_t> counts, uint64_t rounds = 1);

// Layouts whose items, and whose one count, lie around each edge, and those that tend to break
// load balancing.
std::vector<Settings> awkward_layouts(std::span<const uint64_t> edges);

}  // namespace gpubench
