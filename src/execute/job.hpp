#pragma once

#include <memory>
#include <span>
#include <vector>

#include "execute/device.hpp"
#include "execute/guarded_buffer.hpp"
#include "execute/shader_binding.hpp"
#include "plan/recording.hpp"

namespace gpubench {

// Compiles the plans' kernels on all cores, so that making their jobs finds them ready.
// Errors wait for the job that needs the kernel.
void compile_ahead(Device& device, std::span<const Plan* const> plans);

// A plan made ready to run on a device. Built-in kernels, ceilings and canaries all run as jobs.
class Job {
 public:
  // The ports must outlive the job.
  Job(Device& device, Plan plan, std::span<const GuardedBuffer> ports);

  // Appends one run, with stamps around each barrier between its passes if asked.
  void record(Commands& commands, bool stamp_passes = false);

  // Does the plan's step on the host, if it has one, and returns how long that took.
  double finish_on_host();

  // One whole run after the commands `before`, with no timestamps.
  void run(Commands before = {});
  // How long the last of those took by the host's clock, which is a little more than on the device.
  [[nodiscard]] double last_run_ns() const { return last_run_ns_; }

  [[nodiscard]] const Plan& plan() const { return plan_; }
  [[nodiscard]] const Pipeline& pipeline(size_t pass) const { return *passes_[pass].pipeline; }
  [[nodiscard]] std::span<const GuardedBuffer> scratch() const { return scratch_; }
  [[nodiscard]] Slice buffer(BufferId id) const { return guarded(id).contents(); }

 private:
  struct ReadyPass {
    std::shared_ptr<const Pipeline> pipeline;
    std::vector<command::Descriptor> descriptors;
    std::optional<BlockValues> push_constants;  // in place of the pass's arguments
  };

  [[nodiscard]] const GuardedBuffer& guarded(BufferId id) const;
  [[nodiscard]] std::vector<ReadyPass> make_ready(std::span<const Pass> passes);
  void bind(const Pass& pass, ReadyPass& ready);
  [[nodiscard]] Slice upload_block(const BlockValues& values);
  void record(std::span<const Pass> passes, std::span<const ReadyPass> ready, Commands& commands,
              bool stamp_passes) const;
  void run_untimed(std::span<const Pass> passes);

  Device& device_;
  Plan plan_;
  std::span<const GuardedBuffer> ports_;
  std::vector<GuardedBuffer> scratch_;
  std::vector<uint64_t> addresses_;
  std::vector<std::shared_ptr<Buffer>> blocks_;  // the users' uniform buffers
  std::vector<std::shared_ptr<TexelView>> texel_views_;
  std::vector<ReadyPass> passes_;
  uint32_t runs_ = 0;
  double last_run_ns_ = 0;
};

}  // namespace gpubench
