// Where an engine keeps a problem's arrays and counts: the keys that all of the library's
// operations share.
#pragma once

#include "model/primitive.hpp"

namespace gpubench {

inline const Key<bool> kInPlace{{
    .name = "in_place",
    .help = "the target is the source",
    .domain = Flag{},
    .fallback = false,
}};

// Adds the keys "count", "max_size", "offset" and "target_offset" to a primitive, and has its
// problems follow them, and "in_place" if it has that.
Primitive with_placement(Primitive primitive);

}  // namespace gpubench
