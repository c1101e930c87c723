#include "checkup/checkup.hpp"

#include "cli/progress.hpp"
#include "cli/result_options.hpp"
#include "report/table.hpp"
#include "report/terminal.hpp"

namespace gpubench {
namespace {

struct CheckupArguments {
  ConfigArguments config{.path = "headline"};
  ResultArguments result;
  DeviceArguments device;
  double seconds = 270;
};

ExitCode checkup_on(Runner& runner, const Tool& tool, Config config, const ResultPlace& place,
                    const ResultStarter& start_result, double seconds) {
  config.measure = resolve_measure(config.measure, runner.device_info());
  Journal journal(place, start_result("run", config));
  // It ends by the clock, so its progress is in seconds.
  const auto total = static_cast<size_t>(seconds);
  Progress progress(total);
  Checkup checkup(runner,
                  {[&](const Workload& next) {
                     progress.show(std::min(static_cast<size_t>(checkup.elapsed().count()), total),
                                   next.id());
                   },
                   [&](const Workload&, CaseResult each) { journal.add(std::move(each)); }},
                  Checkup::Seconds(seconds));
  const auto work = [&] {
    config = checkup.run(tool.catalogue, config);
    progress.clear();
  };
  const auto conclude = [&](RunResult& result) {
    result.workloads_json = start_result("run", config).workloads_json;
    runner.conclude(result);
  };
  return journal.keep(work, conclude, [&](RunResult result, bool colour) {
    std::erase_if(result.cases, [](const CaseResult& each) { return each.reason == kNoTimeLeft; });
    return result_table(result, tool.catalogue, {.colour = colour}) +
           paragraph(checkup.summary(), 0);
  });
}

}  // namespace

Action declare_checkup(CLI::App& command, const Tool& tool) {
  auto arguments = std::make_shared<CheckupArguments>();
  command.add_option("CONFIG", arguments->config.path, "The cases to time and tune")
      ->capture_default_str();
  arguments->result.declare(command);
  arguments->device.declare(command);
  command.add_option("--seconds", arguments->seconds, "The time to aim for")
      ->capture_default_str()
      ->check(CLI::Range(1.0, 1e6));
  return [arguments, &tool] {
    ConfigInputs inputs = read_inputs(tool, arguments->config, arguments->device.options);
    inputs.files.emplace_back(arguments->config.path);
    return on_each_device(
        tool, arguments->device, arguments->result, inputs.files,
        [&](Runner& runner, const ResultPlace& place, const ResultStarter& start_result) {
          return checkup_on(runner, tool, inputs.config, place, start_result, arguments->seconds);
        });
  };
}

}  // namespace gpubench
