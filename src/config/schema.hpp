#pragma once

#include "config/json.hpp"
#include "model/primitive.hpp"

namespace gpubench {

// A JSON Schema (draft 7) for configs, made from the declarations. It knows each name in one
// spelling, where the reader takes any letter case.
Json config_schema(const Catalogue& catalogue);

}  // namespace gpubench
