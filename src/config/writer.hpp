#pragma once

#include "config/config.hpp"
#include "config/values.hpp"

namespace gpubench {

// A config without sweeps that reads back as the same cases, once it is saved in `folder`.
Json config_json(const Config& config, const std::filesystem::path& folder);

// The same as a file, with a line for each workload.
std::string config_text(const Config& config, const std::filesystem::path& folder);

// Every primitive and variant with its parameters and defaults.
Json catalogue_json(const Catalogue& catalogue);

}  // namespace gpubench
