#include "execute/guarded_buffer.hpp"

#include <algorithm>
#include <utility>

#include "base/numeric.hpp"
#include "support/text.hpp"

namespace gpubench {
GuardedBuffer::GuardedBuffer(Device& device, const Port& port) : port_(port) {
  const uint64_t most = device.info().limits.buffer_bytes;
  const uint64_t bytes = port.offset + port.bytes + port.room_to_pad + 2 * kGuardBytes;
  if (bytes > most) {
    throw Unsupported("\"{}\" needs {} and its guard bands, and the device allocates at most {}",
                      port.name, bytes_text(port.bytes), bytes_text(most));
  }
  memory_ = device.allocate(bytes);
  if (port.image) image_ = device.allocate_image(*port.image);
}

command::Descriptor GuardedBuffer::descriptor(const Resource& resource, bool exact,
                                              uint64_t padding, uint64_t most_bytes) const {
  if (port_.image) {
    const bool stores = resource.kind == ResourceKind::kStorageImage;
    if (!(stores ? image_->can_store : image_->can_sample)) {
      throw Unsupported(
          "the device cannot {} images of {}{}", stores ? "store to" : "sample",
          port_.image->format.name(),
          !stores && port_.image->filter == Filter::kLinear ? " with a linear filter" : "");
    }
    return {.image = image()};
  }
  if (resource.kind == ResourceKind::kUniformBuffer) return {contents().part(0, resource.bytes)};
  const uint64_t bytes = port_.bytes + port_.padding_bytes(padding);
  if (bytes > most_bytes) {
    throw Unsupported("\"{}\" needs {}, and the device binds at most {}", port_.name,
                      bytes_text(bytes), bytes_text(most_bytes));
  }
  // A range cannot be empty, but one byte holds no element.
  return {
      contents().part(0, std::clamp<uint64_t>(bytes + (exact ? 0 : kGuardBytes), 1, most_bytes))};
}

void GuardedBuffer::record_guard_after(Commands& commands, uint64_t bytes) const {
  commands.emplace_back(
      command::Fill{guard_after().part(0, kWordBytes), first_word_after(port_.guard)});
  commands.emplace_back(
      command::Fill{guard_after().part(kWordBytes, bytes - kWordBytes), port_.guard});
}

void GuardedBuffer::record_guards(Commands& commands) const {
  commands.emplace_back(command::Fill{guard_before(), port_.guard});
  record_guard_after(commands, guard_after().bytes);
}

void GuardedBuffer::record_padding(Commands& commands, uint64_t padding) const {
  const Slice pad = guard_after().part(0, port_.padding_bytes(padding));
  if (pad.bytes == 0) return;
  const std::array words{static_cast<uint32_t>(port_.identity),
                         static_cast<uint32_t>(port_.identity >> 32)};
  if (port_.element_bytes == kWordBytes || words[0] == words[1]) {
    commands.emplace_back(command::Fill{pad, words[0]});
    return;
  }
  for (uint64_t word = 0; word < pad.bytes / kWordBytes; ++word)
    commands.emplace_back(
        command::Fill{pad.part(word * kWordBytes, kWordBytes), words.at(word % 2)});
}

void GuardedBuffer::record_unpadding(Commands& commands, uint64_t padding) const {
  if (const uint64_t bytes = port_.padding_bytes(padding); bytes > 0)
    record_guard_after(commands, bytes);
}

void GuardedBuffer::record_image_copy(Commands& commands, bool into_image) const {
  if (!image_) return;
  commands.emplace_back(command::Barrier::kEverything);
  commands.emplace_back(command::CopyImage{contents(), image(), into_image});
  commands.emplace_back(command::Barrier::kEverything);
}

// `words` are those of both bands.
Fault GuardedBuffer::check_own_guards(std::span<const uint32_t> words) const {
  constexpr uint64_t kBefore = kGuardBytes / kWordBytes;
  for (uint64_t word = 0; word < words.size(); ++word) {
    if (words[word] == (word == kBefore ? first_word_after(port_.guard) : port_.guard)) continue;
    if (word < kBefore) {
      return fmt::format("{}: written {} bytes before its start", port_.name,
                         (kBefore - word) * kWordBytes);
    }
    if (word == kBefore) return port_.name + ": written past the end";
    return fmt::format("{}: written past the end, from {} bytes after it", port_.name,
                       (word - kBefore) * kWordBytes);
  }
  return std::nullopt;
}

Fault GuardedBuffer::check_guards(Device& device, std::span<const GuardedBuffer* const> buffers) {
  Commands commands;
  uint64_t offset = 0;
  for (const GuardedBuffer* buffer : buffers) {
    for (const Slice guard : {buffer->guard_before(), buffer->guard_after()})
      commands.emplace_back(command::Download{guard, std::exchange(offset, offset + guard.bytes)});
  }
  device.submit(commands);

  auto words = view_as<uint32_t>(device.staging());
  for (const GuardedBuffer* buffer : buffers) {
    const uint64_t own = (kGuardBytes + buffer->guard_after().bytes) / kWordBytes;
    if (Fault fault = buffer->check_own_guards(words.first(own))) return fault;
    words = words.subspan(own);
  }
  return std::nullopt;
}

}  // namespace gpubench
