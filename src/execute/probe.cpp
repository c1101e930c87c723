#include "execute/probe.hpp"

#include <algorithm>

#include "base/numeric.hpp"
#include "execute/job.hpp"
#include "plan/planner.hpp"
#include "support/log.hpp"

namespace gpubench {

void probe_device(Device& device) {
  constexpr uint64_t kSteps = 200'000;
  DeviceInfo& info = device.info();
  Planner planner(info, {}, 0);
  planner.prefer_subgroups();
  const uint32_t threads = planner.group_size(128);
  const BufferId findings = planner.scratch("findings", (1 + threads) * kWordBytes);
  planner.dispatch(
      {.label = "probe",
       .source = "measure/probe.comp",
       .arguments = {{"findings", findings}, {"steps", kSteps}, {"zero", uint64_t{0}}}});
  Job job(device, std::move(planner).finish(), {});
  job.run();
  device.submit(Commands{command::Download{job.buffer(findings)}});

  const auto words = view_as<uint32_t>(device.staging()).first(1 + threads);
  if (words.front() < kSteps) info.limits.loop_steps = words.front();
  if (std::ranges::count(words.subspan(1), 0U) > 0) {
    log(LogLevel::kWarning, "{} does not run all {} lanes that it reports, so subgroups are unused",
        info.identity.name, info.identity.subgroup_size);
    info.features.erase(Feature::kSubgroups);
  }
}

}  // namespace gpubench
