// The parts that users' variants and problems are written with.
#pragma once

#include <optional>
#include <vector>

#include "config/fields.hpp"
#include "custom/custom_passes.hpp"

namespace gpubench {

using Members = std::vector<std::pair<std::string, Node>>;

// The members of an object whose keys the user chooses. Each key must match the regular expression.
Members members_of(const std::optional<Node>& object, const char* pattern,
                   std::string_view expected);
Members named_members(const std::optional<Node>& object);

std::vector<Node> at_most(const std::optional<Node>& list, size_t most);

Formula read_formula(const Node& node);
// One, or a list, in which further lists count as their elements.
std::vector<Formula> read_formulas(const Node& node);
Json formulas_json(const std::vector<Formula>& formulas);

BufferName read_buffer_name(const Node& node);
std::filesystem::path read_existing_path(const Node& node);

}  // namespace gpubench
