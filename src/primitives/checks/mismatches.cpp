#include "primitives/checks/mismatches.hpp"

#include <algorithm>

#include "base/numeric.hpp"
#include "support/text.hpp"

namespace gpubench {

Mismatches::Block::~Block() {
  if (count_ == 0) return;
  const std::scoped_lock lock(all_.mutex_);
  if (all_.count_ == 0 || first_ < all_.first_) {
    all_.first_ = first_;
    all_.description_ = std::move(description_);
  }
  all_.count_ += count_;
}

Fault Mismatches::fault_at(std::string_view place, uint64_t checked) const {
  if (count_ == 0) return std::nullopt;
  std::string text = fmt::format("{}: {}", place, description_);
  if (checked > 1) {
    text += fmt::format("; {} of {} {} wrong", count_text(count_), count_text(checked),
                        count_ == 1 ? "is" : "are");
  }
  return text;
}

Fault Mismatches::fault(std::string_view port, uint64_t checked, uint64_t tile) const {
  const Fault fault = fault_at(fmt::format("{}[{}]", port, first_), checked);
  return fault ? *fault + tile_hint(first_, tile) : fault;
}

std::string tile_hint(uint64_t index, uint64_t tile) {
  if (tile < 4 || index < tile - 1 || (index + 1) % tile > 2) return "";
  return fmt::format(
      "; this is at the edge where tile {} starts, with {} inputs a tile, so check what "
      "passes between groups",
      (index + 1) / tile, tile);
}

Fault check_word(Outputs& outputs, BufferId port, std::string_view name, uint64_t index,
                 uint64_t expected) {
  uint32_t found = 0;
  outputs.read(port, index * kWordBytes, (index + 1) * kWordBytes,
               [&](uint64_t, std::span<const std::byte> block) {
                 found = view_as<uint32_t>(block).front();
               });
  if (found == expected) return std::nullopt;
  return fmt::format("{}: {}", name, mismatch_text(static_cast<uint32_t>(expected), found));
}

Fault check_unwritten(Outputs& outputs, BufferId port, std::string_view name, uint64_t slot_bytes,
                      uint64_t begin, uint64_t end, uint32_t poison) {
  Mismatches written;
  outputs.read(port, begin * slot_bytes, end * slot_bytes,
               [&](uint64_t offset, std::span<const std::byte> block) {
                 const auto words = view_as<uint32_t>(block);
                 const auto word =
                     std::ranges::find_if(words, [&](uint32_t w) { return w != poison; });
                 if (word == words.end()) return;
                 const uint64_t byte = offset + (word - words.begin()) * kWordBytes;
                 Mismatches::Block(written).add(byte / slot_bytes, [&] {
                   return fmt::format("written, although the output ends at {}", begin);
                 });
               });
  return written.fault(name, 1);
}

}  // namespace gpubench
