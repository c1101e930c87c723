#pragma once

#include "base/error.hpp"
#include "base/numeric.hpp"
#include "support/platform.hpp"
#include "support/text.hpp"

namespace gpubench {

// Throws Unsupported. Allocating would not tell: the system promises the memory and kills later.
inline void require_host_memory(uint64_t bytes) {
  constexpr uint64_t kNotWorthAsking = 32 * kMiB;
  if (bytes < kNotWorthAsking) return;
  if (const auto room = free_host_bytes(); room && bytes > *room) {
    throw Unsupported("it needs {} of host memory, and {} is free", bytes_text(bytes),
                      bytes_text(*room));
  }
}

}  // namespace gpubench
