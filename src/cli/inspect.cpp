#include "bench/case_set_queue.hpp"
#include "cli/device_options.hpp"
#include "cli/progress.hpp"
#include "execute/selection.hpp"
#include "report/resources.hpp"

namespace gpubench {
namespace {

struct InspectArguments {
  ConfigArguments config;
  DeviceArguments device;
  bool as_json = false;
};

ExitCode inspect(InspectArguments arguments, const Tool& tool) {
  const Config config = read_inputs(tool, arguments.config, arguments.device.options).config;
  const auto backend = tool.open_backend();
  const std::vector<size_t> indices = select_devices(backend->devices(), arguments.device.query);
  if (indices.size() > 1) throw InputError("--device: inspect compiles for one device");
  arguments.device.options.only_compiles = true;
  const auto device = backend->open(indices.front(), arguments.device.options);

  std::vector<CaseResult> cases;
  CaseSetQueue queue(*device, config.workloads);
  Progress progress(config.case_count());
  for (const Workload& workload : config.workloads) {
    progress.show(cases.size(), workload.id());
    const auto case_set = queue.next();
    case_set->compile();
    std::ranges::move(case_set->results(), std::back_inserter(cases));
  }
  progress.clear();
  const DeviceIdentity& identity = device->info().identity;
  fmt::print("{}", arguments.as_json ? json_text(resources_json(identity, cases), 2) + "\n"
                                     : resources_text(identity, cases));
  return std::ranges::count(cases, Status::kOk, &CaseResult::status) > 0 ? ExitCode::kDone
                                                                         : ExitCode::kDeviceError;
}

}  // namespace

Action declare_inspect(CLI::App& command, const Tool& tool) {
  auto arguments = std::make_shared<InspectArguments>();
  arguments->config.declare(command);
  arguments->device.declare(command);
  command.add_flag("--json", arguments->as_json, "Print JSON, with all of the driver's statistics");
  return [arguments, &tool] { return inspect(*arguments, tool); };
}

}  // namespace gpubench
