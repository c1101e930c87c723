#include "bench/bench.hpp"
#include "bench/contest_queue.hpp"
#include "cli/commands.hpp"
#include "cli/device_options.hpp"
#include "cli/progress.hpp"
#include "cli/result_output.hpp"
#include "report/table.hpp"
#include "support/files.hpp"

namespace gpubench {
namespace {

struct RunArguments {
  ConfigArguments config;
  std::string output;
  DeviceArguments device;
  bool dry_run = false;
};

Config cases_to_run(const Tool& tool, Config config) {
  if (!tool.peer_variant) return config;
  for (Workload& workload : config.workloads) {
    workload.cases = {{std::make_shared<const Variant>(tool.peer_variant(*workload.primitive))}};
  }
  return config;
}

void run_workloads(Device& device, const Config& config, RunResult& result, ResultOutput& output) {
  const Progress progress(config.case_count());
  Bench bench(device, MeasurePolicy(config.measure));
  ContestQueue queue(device, config.workloads);
  while (const auto contest = queue.next()) {
    progress.show(result.cases.size(), contest->workload().id());
    for (CaseResult& each : bench.run(*contest)) result.cases.push_back(std::move(each));
    output.checkpoint(result);
  }
  bench.conclude(result);
  result.complete = true;
}

ExitCode run_on(Device& device, const Tool& tool, Config config, ResultOutput& output) {
  config.measure = resolve_measure(config.measure, device.info());
  RunResult result = start_result(tool, "run", device.info(), config);
  const auto finish = [&] { output.finish(result, result_table(result, use_colour(stdout))); };
  try {
    run_workloads(device, cases_to_run(tool, config), result, output);
  } catch (const std::exception&) {
    if (!result.cases.empty()) finish();
    throw;
  }
  finish();
  return exit_code_of(result);
}

ExitCode run(const RunArguments& arguments, const Tool& tool) {
  Config config = arguments.config.read(tool);
  refuse_to_replace(arguments.config.path, arguments.output);
  if (arguments.dry_run) {
    config = cases_to_run(tool, config);
    for (const Workload& workload : config.workloads) {
      for (const CaseSpec& spec : workload.cases) fmt::print("{}\n", workload.id_of(spec));
    }
    return ExitCode::kDone;
  }
  return on_each_device(
      tool, arguments.device, arguments.output,
      [&](Device& device, ResultOutput& output) { return run_on(device, tool, config, output); });
}

}  // namespace

Action declare_run(CLI::App& command, const Tool& tool) {
  auto arguments = std::make_shared<RunArguments>();
  arguments->config.declare(command);
  declare_result_output(command, arguments->output);
  arguments->device.declare(command);
  command.add_flag("--dry-run", arguments->dry_run, "Check the config and list its cases");
  return [arguments, &tool] { return run(*arguments, tool); };
}

}  // namespace gpubench
