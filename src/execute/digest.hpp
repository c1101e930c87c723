#pragma once

#include <vector>

#include "execute/workspace.hpp"

namespace gpubench {

// A word for each port.
using Digest = std::vector<uint32_t>;

// Hashes a workspace's buffers and guard bands on the device. Outputs that differ only within their
// ports' leeway have the same digest.
class Digester {
 public:
  // Floats that round count exactly unless `with_bounds`, which takes twice their memory and a
  // pass of the host over them. Throws Unsupported if there is no room for that.
  Digester(Device& device, const Workspace& workspace, bool with_bounds);

  [[nodiscard]] Digest take(Commands before = {});

 private:
  void upload_bounds(const DataSet& data);

  Device& device_;
  Job job_;
  Digest sums_;  // the kernel adds to them, which saves a pass that clears them
};

bool rounds(const Port& port);

}  // namespace gpubench
