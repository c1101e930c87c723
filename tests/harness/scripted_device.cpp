#include "harness/scripted_device.hpp"

namespace gpubench {
namespace {

struct NoBuffer final : Buffer {
  [[nodiscard]] uint64_t address() const override { return 0; }
};

}  // namespace

ScriptedDevice::ScriptedDevice()
    : slowdown([](const std::string&, double) { return 1.0; }),
      stamp([](uint64_t ticks) { return ticks; }),
      info_{.identity = {.type = DeviceType::kDiscrete},
            .limits = {.group_size = 1024,
                       .groups_x = 65535,
                       .groups_y = 65535,
                       .shared_bytes = 16384,
                       .buffer_bytes = kGiB}} {}

Job ScriptedDevice::job(const std::string& label, double ns) {
  costs_ns_[label] = ns;
  return {*this, Plan{.passes = {Pass{.label = label}}}, {}};
}

std::shared_ptr<Buffer> ScriptedDevice::allocate(uint64_t /*bytes*/) {
  return std::make_unique<NoBuffer>();
}

std::shared_ptr<const Pipeline> ScriptedDevice::pipeline(const Kernel& /*kernel*/) {
  return std::make_shared<Pipeline>();
}

Completion ScriptedDevice::submit(std::span<const Command> commands) {
  constexpr double kSubmissionNs = 20'000;
  const double start_ns = now_ns;
  now_ns += kSubmissionNs;
  Completion completion;
  auto& log = submissions.emplace_back();
  for (const Command& each : commands) {
    if (const auto* dispatch = std::get_if<command::Dispatch>(&each)) {
      log.emplace_back(dispatch->label);
      now_ns += costs_ns_.at(log.back()) * slowdown(log.back(), now_ns);
    } else if (std::holds_alternative<command::Stamp>(each)) {
      log.emplace_back("|");
      completion.stamps.push_back(stamp(static_cast<uint64_t>(now_ns / info_.timer.tick_ns)));
    }
  }
  completion.host_ns = now_ns - start_ns;
  return completion;
}

}  // namespace gpubench
