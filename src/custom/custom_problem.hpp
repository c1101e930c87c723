#pragma once

#include "custom/array.hpp"

namespace gpubench {

// `numbers` are the parameters of the spec's numbers.
std::unique_ptr<Problem> make_custom_problem(std::shared_ptr<const CustomSpec> spec,
                                             std::span<const Parameter> numbers,
                                             const Settings& settings);

}  // namespace gpubench
