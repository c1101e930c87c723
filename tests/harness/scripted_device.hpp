#pragma once

#include <functional>
#include <map>
#include <string>

#include "execute/job.hpp"

namespace gpubench {

// A GPU that runs nothing. Each dispatch moves its own clock on by a scripted time, and the host's
// clock is the same one, so that sampling can be tested without waiting and without noise.
class ScriptedDevice final : public Device {
 public:
  ScriptedDevice();

  // A job of one pass that takes so long at full speed.
  [[nodiscard]] Job job(const std::string& label, double ns);

  DeviceInfo& info() override { return info_; }
  std::shared_ptr<Buffer> allocate(uint64_t bytes) override;
  std::shared_ptr<const Pipeline> pipeline(const Kernel& kernel) override;
  std::span<std::byte> staging() override { return {}; }
  Completion submit(std::span<const Command> commands) override;

  // How many times slower than at full speed a dispatch with this label runs at this time.
  std::function<double(const std::string& label, double now_ns)> slowdown;
  // Changes a count of ticks on its way to the host.
  std::function<uint64_t(uint64_t ticks)> stamp;
  double now_ns = 0;
  std::vector<std::vector<std::string>> submissions;  // labels; "|" is a stamp

 private:
  DeviceInfo info_;
  std::map<std::string, double> costs_ns_{
      {"canary", 100'000}, {"stream", 80'000}, {"empty", 2000}, {"write", 2000}};
};

}  // namespace gpubench
