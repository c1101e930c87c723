#pragma once

#include <deque>

#include "bench/bench.hpp"

namespace gpubench {

// Works through workloads on one device. When the device fails, the case at fault is marked as an
// error and the rest go on, on the device opened afresh.
class Runner {
 public:
  using Opener = std::function<std::shared_ptr<Device>()>;

  struct Listener {
    std::function<void(const Workload&)> starting;
    std::function<void(const Workload&, CaseResult)> finished;
  };

  explicit Runner(Opener open);

  [[nodiscard]] const DeviceInfo& device_info() const { return info_; }

  // Until this is called, cases are checked thoroughly and not timed.
  void time_with(const MeasurePolicy& policy);
  void verify_with(const MeasurePolicy& policy);

  void dump_outputs(OutputDump dump) { dump_ = std::move(dump); }

  // The same for plans whose kernels compile to the same code. Throws what compiling does.
  [[nodiscard]] uint64_t code_fingerprint(const Plan& plan);

  // Throws DeviceError only if the device cannot be opened again. A user's kernel that is invalid
  // throws InputError, before any case has run where the first case of its kind shows that.
  void run(std::span<const Workload> workloads, const Listener& listener);
  // The results in the order of the workload's cases.
  [[nodiscard]] std::vector<CaseResult> run(const Workload& workload);

  void conclude(RunResult& result);

 private:
  void open();
  void close();
  void build_custom_kernels(std::span<const Workload> workloads);
  // Stops after a workload in which the device failed, and returns those that were not started.
  std::span<const Workload> run_until_failure(std::span<const Workload> workloads,
                                              const Listener& listener);
  [[nodiscard]] std::optional<std::string> examine(CaseSet& case_set);
  void settle(const CaseSet& case_set, const std::string& failure, const Listener& listener);

  Opener open_;
  std::shared_ptr<Device> device_;
  std::optional<Bench> bench_;
  DeviceInfo info_;
  MeasurePolicy policy_;
  bool times_ = false;
  std::deque<Workload> retries_;
  std::optional<OutputDump> dump_;
  std::set<std::string> warnings_;  // that have been logged
};

}  // namespace gpubench
