#include "execute/run_check.hpp"

#include <algorithm>

#include "support/log.hpp"

namespace gpubench {

RunCheck::RunCheck(Device& device, Workspace& workspace)
    : device_(device),
      workspace_(workspace),
      digester_(std::make_unique<Digester>(device, workspace, false)),
      may_need_bounds_(std::ranges::any_of(workspace.ports(), rounds)) {}

void RunCheck::accept() { accepted_.insert(digester_->take()); }

bool RunCheck::recognises(const Job& job) {
  return accepted_.contains(digester_->take(workspace_.after_run(job)));
}

Fault RunCheck::check_on_host(const Job& job) {
  Fault fault = workspace_.check(job);
  if (fault) {
    workspace_.poison_all();
  } else {
    if (std::exchange(may_need_bounds_, false)) allow_rounding();
    accept();
  }
  return fault;
}

// Many kernels round the same way on every run, so the bounds wait until one does not.
void RunCheck::allow_rounding() {
  try {
    digester_ = std::make_unique<Digester>(device_, workspace_, true);
    accepted_.clear();
  } catch (const Unsupported& reason) {
    log(LogLevel::kDebug, "the host checks each run: {}", reason.what());
  }
}

}  // namespace gpubench
