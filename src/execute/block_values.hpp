// Lays the config's "uniforms" out as a shader's block declares them.
#pragma once

#include <span>

#include "model/shader_interface.hpp"
#include "model/shader_supply.hpp"

namespace gpubench {

struct BlockValues {
  std::vector<std::byte> bytes;  // whole words
  // By their offsets: the values that are known only once the plan is loaded, or recorded.
  std::vector<std::pair<uint32_t, BufferId>> addresses;
  std::vector<BlockScalar> run_numbers;

  [[nodiscard]] std::vector<uint32_t> words(std::span<const uint64_t> buffer_addresses,
                                            uint32_t run) const;
};

// Whether a key of "uniforms" names the block or one of its members.
bool is_key_of(const Resource& block, std::string_view key);

// Throws InputError if a member that the shader uses has no value, or one that does not fit.
BlockValues block_values(const Resource& block, const ShaderSupply& supply,
                         const std::string& shader);

}  // namespace gpubench
