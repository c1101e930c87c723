#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <string_view>

#include "config/config.hpp"

namespace gpubench {

// Each override is KEY=VALUE, and applies to every workload that has such a key.
// The path may also be a result file, or the name of a shipped config such as "quick".
// Throws InputError with the file, the key's path, the value found and what was expected.
Config read_config(const std::filesystem::path& path, const Catalogue& catalogue,
                   std::span<const std::string> overrides = {});

Config parse_config(std::string_view text, const std::filesystem::path& path,
                    const Catalogue& catalogue, std::span<const std::string> overrides = {});

}  // namespace gpubench
