#include "bench/loop_probe.hpp"

#include <fmt/format.h>

namespace gpubench {

// Once such a driver has used up a thread's steps, each further loop runs once. So a macro wraps
// the kernel's main in one that ends on a loop of its own, whose length the compiler cannot know.
bool driver_cuts_loops(Device& device, Workspace& workspace, Plan plan) {
  constexpr uint32_t kBinding = 999;  // which no shader is likely to use
  const std::string wrapper = fmt::format(
      "gb_probed_main(); "
      "layout(binding = {}) buffer GbProbe {{ uint gb_was_cut; uint gb_zero; }}; "
      "void main() {{ "
      "  gb_probed_main(); "
      "  uint gb_steps = 0u; "
      "  for (uint gb_state = 1u; gb_steps < 3u + (gb_state & gb_zero); ++gb_steps) gb_state *= "
      "5u; "
      "  if (gb_steps < 3u) gb_was_cut = 1u; "
      "}} "
      "void gb_probed_main",
      kBinding);
  const auto findings = static_cast<BufferId>(workspace.buffers().size() + plan.scratch.size());
  plan.scratch.push_back({"probe", 2 * kWordBytes});
  for (Pass& pass : plan.passes) {
    if (!pass.supply) continue;
    pass.kernel.defines["main"] = wrapper;
    ShaderSupply supply = *pass.supply;
    supply.buffers.push_back({"probe", findings, 2 * kWordBytes, kBinding});
    pass.supply = std::make_shared<const ShaderSupply>(std::move(supply));
  }
  try {
    Job job(device, std::move(plan), workspace.buffers());
    workspace.poison_all();
    job.run(workspace.before_run(job));
    workspace.upload_inputs();
    device.submit(Commands{command::Download{job.buffer(findings)}});
    return view_as<uint32_t>(device.staging()).front() != 0;
  } catch (const InputError&) {
    return false;  // the kernel uses the name "main" for something else as well
  }
}

}  // namespace gpubench
