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

  // Poisons the outputs, runs the job once, and checks the guard bands, the inputs and the outputs.
  // The job's scratch stays as its earlier runs left it.
  [[nodiscard]] Fault checked_run(Job& job);

  void read(BufferId port, uint64_t begin, uint64_t end, const Visitor& visit) override;
  [[nodiscard]] uint64_t tile() const override { return tile_; }

  [[nodiscard]] std::span<const GuardedBuffer> buffers() const { return buffers_; }
  [[nodiscard]] uint64_t input_fingerprint() const;

 private:
  void upload_inputs();
  void poison_outputs();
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
