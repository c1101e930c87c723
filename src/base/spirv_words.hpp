// Reads and writes the instructions of a SPIR-V module, with no package behind it.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace gpubench {

constexpr size_t kSpirvHeaderWords = 5;

// Calls `visit(opcode, operands)`, and stops at an instruction whose length is impossible.
template <class Visit>
void for_each_instruction(std::span<const uint32_t> spirv, const Visit& visit) {
  for (size_t at = kSpirvHeaderWords; at < spirv.size(); at += spirv[at] >> 16) {
    const size_t length = spirv[at] >> 16;
    if (length == 0 || at + length > spirv.size()) return;
    visit(spirv[at] & UINT16_MAX, spirv.subspan(at + 1, length - 1));
  }
}

inline void append_instruction(std::vector<uint32_t>& words, uint32_t opcode,
                               std::span<const uint32_t> operands) {
  words.push_back(static_cast<uint32_t>(operands.size() + 1) << 16 | opcode);
  words.insert(words.end(), operands.begin(), operands.end());
}

}  // namespace gpubench
