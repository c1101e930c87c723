#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>

namespace gpubench {

// XXH3, which is the same on every platform and in every release.
uint64_t hash_bytes(std::span<const std::byte> bytes);

template <class Range>
uint64_t hash_of(const Range& values) {
  return hash_bytes(std::as_bytes(std::span(values)));
}

std::string fingerprint_text(uint64_t hash);

}  // namespace gpubench
