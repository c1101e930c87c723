// Between JSON and the values of parameters.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "config/json.hpp"
#include "plan/settings.hpp"

namespace gpubench {

Value read_value(const Node& node, const Domain& domain);

// A list, where one value is expected, is a sweep.
std::vector<Value> read_sweep(const Node& node, const Domain& domain);

// Relative to the folder of the config, or for --set to the current one.
std::filesystem::path read_path(const Node& node);

// The folder that will hold what is written. Without it, a path is cut down to the file's name.
using Home = std::optional<std::filesystem::path>;

std::string path_text(const std::filesystem::path& path, const Home& home);
Json value_json(const Value& value, const Home& home = std::nullopt);
// "layout.items" becomes a member of the object "layout".
Json settings_json(const Settings& settings, const Home& home = std::nullopt);

}  // namespace gpubench
