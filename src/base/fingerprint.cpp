#include "base/fingerprint.hpp"

#include <fmt/format.h>
#include <xxhash.h>

namespace gpubench {

uint64_t hash_bytes(std::span<const std::byte> bytes) {
  return XXH3_64bits(bytes.data(), bytes.size());
}

std::string fingerprint_text(uint64_t hash) { return fmt::format("{:016x}", hash); }

}  // namespace gpubench
