#pragma once

#include "config/config.hpp"
#include "config/json.hpp"

namespace gpubench {

// A config without sweeps that reads back as the same cases.
Json config_json(const Config& config);

// The same as a file, with a line for each workload.
std::string config_text(const Config& config);

// Every primitive and variant with its parameters and defaults.
Json catalogue_json(const Catalogue& catalogue);

}  // namespace gpubench
