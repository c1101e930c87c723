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

  // Throws Unsupported if the device cannot hold a buffer so large. The contents start `offset`
  // bytes after an aligned address.
  GuardedBuffer(Device& device, std::string name, uint64_t bytes, uint32_t guard = kGuardWord,
                uint64_t offset = 0);

  [[nodiscard]] Slice contents() const { return {memory_.get(), offset_ + kGuardBytes, bytes_}; }
  [[nodiscard]] const std::string& name() const { return name_; }

  // What a descriptor covers. Drivers may drop writes outside it, so it takes in the guard band
  // after the contents where it can. Throws Unsupported if the contents are too large to bind.
  [[nodiscard]] Slice binding(bool exact, uint64_t most_bytes) const;

  void record_guards(Commands& commands) const;

  static Fault check_guards(Device& device, std::span<const GuardedBuffer* const> buffers);

 private:
  [[nodiscard]] Slice guard_before() const { return {memory_.get(), offset_, kGuardBytes}; }
  [[nodiscard]] Slice guard_after() const { return contents().part(bytes_, kGuardBytes); }

  std::string name_;
  uint64_t bytes_;
  uint32_t guard_;
  uint64_t offset_;
  std::shared_ptr<Buffer> memory_;
};

}  // namespace gpubench
