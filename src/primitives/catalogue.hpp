#pragma once

#include "model/primitive.hpp"

namespace gpubench {

const Catalogue& catalogue();

}  // namespace gpubench
