// Between JSON and the values of parameters.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "config/json.hpp"
#include "model/settings.hpp"

namespace gpubench {

Value read_value(const Node& node, const Domain& domain);

// A list, where one value is expected, is a sweep.
std::vector<Value> read_sweep(const Node& node, const Domain& domain);

Json value_json(const Value& value);

// "layout.items" becomes a member of the object "layout".
Json settings_json(const Settings& settings);

}  // namespace gpubench
