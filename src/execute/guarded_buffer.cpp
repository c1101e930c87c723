#include "execute/guarded_buffer.hpp"

#include <algorithm>

#include "base/numeric.hpp"
#include "support/text.hpp"

namespace gpubench {
namespace {

// The first word after the contents differs a little, or an even number would cancel in an xor.
constexpr uint32_t first_after(uint32_t guard) { return guard ^ 2; }

}  // namespace

GuardedBuffer::GuardedBuffer(Device& device, std::string name, uint64_t bytes, uint32_t guard,
                             uint64_t offset)
    : name_(std::move(name)), bytes_(bytes), guard_(guard), offset_(offset) {
  const uint64_t most = device.info().limits.buffer_bytes;
  if (offset + bytes + 2 * kGuardBytes > most) {
    throw Unsupported("\"{}\" needs {} and its guard bands, and the device allocates at most {}",
                      name_, bytes_text(bytes), bytes_text(most));
  }
  memory_ = device.allocate(offset + bytes + 2 * kGuardBytes);
}

Slice GuardedBuffer::binding(bool exact, uint64_t most_bytes) const {
  if (bytes_ > most_bytes) {
    throw Unsupported("\"{}\" needs {}, and the device binds at most {}", name_, bytes_text(bytes_),
                      bytes_text(most_bytes));
  }
  // A range cannot be empty, but one byte holds no element.
  return contents().part(0,
                         std::clamp<uint64_t>(bytes_ + (exact ? 0 : kGuardBytes), 1, most_bytes));
}

void GuardedBuffer::record_guards(Commands& commands) const {
  commands.emplace_back(command::Fill{guard_before(), guard_});
  commands.emplace_back(command::Fill{guard_after().part(0, kWordBytes), first_after(guard_)});
  commands.emplace_back(
      command::Fill{guard_after().part(kWordBytes, kGuardBytes - kWordBytes), guard_});
}

Fault GuardedBuffer::check_guards(Device& device, std::span<const GuardedBuffer* const> buffers) {
  Commands commands;
  for (const GuardedBuffer* buffer : buffers) {
    for (const Slice guard : {buffer->guard_before(), buffer->guard_after()}) {
      commands.emplace_back(command::Download{guard, commands.size() * kGuardBytes});
    }
  }
  device.submit(commands);

  constexpr uint64_t kWords = kGuardBytes / kWordBytes;
  auto words = view_as<uint32_t>(device.staging());
  for (const GuardedBuffer* buffer : buffers) {
    for (uint64_t word = 0; word < 2 * kWords; ++word) {
      if (words[word] == (word == kWords ? first_after(buffer->guard_) : buffer->guard_)) continue;
      if (word < kWords) {
        return fmt::format("{}: written {} bytes before its start", buffer->name_,
                           (kWords - word) * kWordBytes);
      }
      return fmt::format("{}: written past the end, from {} bytes after it", buffer->name_,
                         (word - kWords) * kWordBytes);
    }
    words = words.subspan(2 * kWords);
  }
  return std::nullopt;
}

}  // namespace gpubench
