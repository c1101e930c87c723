#pragma once

#include <memory>
#include <span>
#include <vector>

#include "execute/job.hpp"
#include "model/problem.hpp"

namespace gpubench {

// A problem's buffers on the device, and the checks around a run that writes them.
class Workspace final : public Outputs {
 public:
  // Throws Unsupported if the buffers do not fit the device.
  Workspace(Device& device, std::vector<Port> ports);

  void load(std::unique_ptr<DataSet> data);
  // Undoes whatever a wrong kernel has done to the inputs.
  void upload_inputs();

  // Poisons the outputs, runs the job once, and checks the guard bands, the inputs and the outputs.
  // The job's scratch stays as its earlier runs left it.
  [[nodiscard]] Fault checked_run(Job& job);
  // The same, but the outputs become the right answer for the present input.
  [[nodiscard]] Fault reference_run(Job& job);
  // The checks of what the job's last run left.
  [[nodiscard]] Fault check(const Job& job);

  // Fills the guard bands, and the outputs with their poison. One that is in place gets its input.
  void poison_all();
  // Commands that poison only what a right run writes, and pad for the job. They end on a barrier.
  [[nodiscard]] Commands before_run(const Job& job) const;
  // Commands that bring images back to their buffers, and turn padding back into guard bands.
  [[nodiscard]] Commands after_run(const Job& job) const;

  void read(BufferId port, uint64_t begin, uint64_t end, const Visitor& visit) override;
  [[nodiscard]] uint64_t tile() const override { return tile_; }

  [[nodiscard]] std::span<const GuardedBuffer> buffers() const { return buffers_; }
  [[nodiscard]] std::span<const Port> ports() const { return ports_; }
  [[nodiscard]] const DataSet& data() const { return *data_; }
  [[nodiscard]] uint64_t input_fingerprint() const;

 private:
  void fresh_run(Job& job);
  [[nodiscard]] Fault check_with(const Job& job, const std::function<Fault()>& check_outputs);
  void record_fresh_start(Commands& commands, size_t port, uint64_t bytes) const;
  [[nodiscard]] Fault check_guards(const Job& job);
  [[nodiscard]] Fault check_inputs();

  Device& device_;
  std::vector<Port> ports_;
  std::vector<GuardedBuffer> buffers_;
  std::unique_ptr<DataSet> data_;
  uint64_t tile_ = 0;
  std::vector<std::vector<uint64_t>> block_hashes_;  // for each port; empty for an output
};

}  // namespace gpubench
