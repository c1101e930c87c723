#pragma once

#include <memory>
#include <set>

#include "execute/digest.hpp"

namespace gpubench {

// Checks run after run on the workspace's present input. The device digests each output, and only
// one unlike all that the host has found right goes to the host. So a digest never fails a kernel.
class RunCheck {
 public:
  RunCheck(Device& device, Workspace& workspace);

  // Says that the host has just found the present outputs right.
  void accept();

  // Whether the present outputs are like some that were accepted.
  [[nodiscard]] bool recognises(const Job& job);

  // For outputs that it does not recognise. Afterwards the workspace is fit for another job's run.
  [[nodiscard]] Fault check_on_host(const Job& job);

 private:
  void allow_rounding();

  Device& device_;
  Workspace& workspace_;
  std::unique_ptr<Digester> digester_;
  bool may_need_bounds_;
  std::set<Digest> accepted_;
};

}  // namespace gpubench
