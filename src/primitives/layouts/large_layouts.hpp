#pragma once

#include <vector>

#include "primitives/layouts/layout_settings.hpp"

namespace gpubench {

// For Primitive::large_inputs: so many items, and an item so long.
inline std::vector<Settings> large_layouts(uint64_t size) {
  return {pattern_layout({1, 0, 3, 0, 2}, size / 5 + 1),
          pattern_layout({2, static_cast<uint32_t>(size), 3})};
}

}  // namespace gpubench
