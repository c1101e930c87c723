// Rows of settings that between them try every pair of values, or every combination.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "plan/settings.hpp"

namespace gpubench {

// A parameter and its values to try, besides being left unset.
struct Factor {
  std::string_view name;
  std::vector<Value> values;
};

using RowTest = std::function<bool(const Settings&)>;

// Covers each pair of values that passes `works` by itself, using only rows that pass.
// The first row is `fixed` alone, if that passes.
std::vector<Settings> pairwise_rows(const Settings& fixed, const std::vector<Factor>& factors,
                                    const RowTest& works);

std::vector<Settings> all_rows(const Settings& fixed, const std::vector<Factor>& factors,
                               const RowTest& works);

}  // namespace gpubench
