#include "execute/guarded_buffer.hpp"

#include <algorithm>

#include "support/numeric.hpp"
#include "support/text.hpp"

namespace gpubench {
namespace {

// Not the poison, which a kernel might copy.
constexpr uint32_t kGuardWord = 0xFEEDFACE;

}  // namespace

GuardedBuffer::GuardedBuffer(Device& device, std::string name, uint64_t bytes)
    : name_(std::move(name)), bytes_(bytes) {
  const uint64_t most = device.info().limits.buffer_bytes;
  if (bytes + 2 * kGuardBytes > most) {
    throw Unsupported("\"{}\" needs {} and its guard bands, and the device allocates at most {}",
                      name_, bytes_text(bytes), bytes_text(most));
  }
  memory_ = device.allocate(bytes + 2 * kGuardBytes);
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
  commands.emplace_back(command::Fill{guard_before(), kGuardWord});
  commands.emplace_back(command::Fill{guard_after(), kGuardWord});
}

Fault GuardedBuffer::check_guards(Device& device, std::span<const GuardedBuffer* const> buffers) {
  Commands commands;
  for (const GuardedBuffer* buffer : buffers) {
    for (const Slice guard : {buffer->guard_before(), buffer->guard_after()}) {
      commands.emplace_back(command::Download{guard, commands.size() * kGuardBytes});
    }
  }
  device.submit(commands);

  const auto words = view_as<uint32_t>(device.staging().first(commands.size() * kGuardBytes));
  const auto bad = std::ranges::find_if(words, [](uint32_t word) { return word != kGuardWord; });
  if (bad == words.end()) return std::nullopt;
  const uint64_t byte = (bad - words.begin()) * kWordBytes;
  const std::string& name = buffers[byte / (2 * kGuardBytes)]->name();
  const uint64_t within = byte % kGuardBytes;
  if (byte / kGuardBytes % 2 == 0) {
    return fmt::format("{}: written {} bytes before its start", name, kGuardBytes - within);
  }
  return fmt::format("{}: written past the end, from {} bytes after it", name, within);
}

}  // namespace gpubench
