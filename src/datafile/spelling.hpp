#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace gpubench {

// A cell's number without digit groups, a plus sign or a decimal comma. Nothing where one mark
// before three digits may be either: "1.000" as a whole number, or "1,000" where fractions are
// allowed or the file's separator suggests decimal commas.
std::optional<std::string> plain_spelling(std::string_view cell, char separator,
                                          bool allows_fractions);

}  // namespace gpubench
