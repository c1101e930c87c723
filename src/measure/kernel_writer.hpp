#pragma once

#include "execute/device.hpp"

namespace gpubench {

// Does small fills and copies with a kernel. After its own way of doing one, NVIDIA's driver has
// empty instruction caches, which adds up to 3 us to the next kernel.
class KernelWriter {
 public:
  explicit KernelWriter(Device& device);

  // A dispatch with the same effect if the command is a small fill or copy, or else the command.
  [[nodiscard]] Command rewrite(const Command& command) const;

 private:
  [[nodiscard]] Command write(Slice target, std::optional<Slice> source, uint32_t word) const;

  Pass pass_;
  std::shared_ptr<const Pipeline> pipeline_;
};

}  // namespace gpubench
