#pragma once

#include <memory>
#include <span>
#include <string>

#include "execute/device.hpp"
#include "model/problem.hpp"

namespace gpubench {

// A buffer between two guard bands, which show a write outside it.
class GuardedBuffer {
 public:
  static constexpr uint64_t kGuardBytes = 4096;

  // Throws Unsupported if the device cannot hold a buffer so large.
  GuardedBuffer(Device& device, const Port& port);
  GuardedBuffer(Device& device, const std::string& name, uint64_t bytes)
      : GuardedBuffer(device, Port{.name = name, .bytes = bytes}) {}

  [[nodiscard]] Slice contents() const {
    return {memory_.get(), port_.offset + kGuardBytes, port_.bytes};
  }
  [[nodiscard]] const Image* image() const { return image_.get(); }

  // What a descriptor covers, for a kernel that pads to a multiple of so many elements. Drivers may
  // drop writes outside it, so unless `exact` it takes in the guard band after the contents. Throws
  // Unsupported if it cannot be bound.
  [[nodiscard]] command::Descriptor descriptor(const Resource& resource, bool exact,
                                               uint64_t padding, uint64_t most_bytes) const;

  void record_guards(Commands& commands) const;
  // Turns the start of the guard band into identities, up to a multiple of so many elements, or
  // back.
  void record_padding(Commands& commands, uint64_t padding) const;
  void record_unpadding(Commands& commands, uint64_t padding) const;
  // Does nothing unless there is an image. The commands start and end on a barrier.
  void record_image_copy(Commands& commands, bool into_image) const;

  static Fault check_guards(Device& device, std::span<const GuardedBuffer* const> buffers);

 private:
  [[nodiscard]] Slice guard_before() const { return {memory_.get(), port_.offset, kGuardBytes}; }
  [[nodiscard]] Slice guard_after() const {
    return contents().part(port_.bytes, port_.room_to_pad + kGuardBytes);
  }
  void record_guard_after(Commands& commands, uint64_t bytes) const;
  [[nodiscard]] Fault check_own_guards(std::span<const uint32_t> words) const;

  Port port_;
  std::shared_ptr<Buffer> memory_;
  std::shared_ptr<Image> image_;
};

}  // namespace gpubench
