#include "bench/runner.hpp"
#include "checkpoint/draft.hpp"
#include "cli/commands.hpp"
#include "cli/device_options.hpp"
#include "cli/progress.hpp"
#include "config/writer.hpp"
#include "execute/selection.hpp"
#include "report/terminal.hpp"
#include "support/files.hpp"
#include "support/text.hpp"
#include "tune/search.hpp"

namespace gpubench {
namespace {

struct TuneArguments {
  ConfigArguments config;
  std::string output;
  DeviceArguments device;
};

std::string tuning_text(const Tuning& tuning) {
  std::string text = paragraph(tuning.before.id, 0);
  for (const CaseResult& each : tuning.failed) {
    text +=
        paragraph(fmt::format("{} with {}: {}", name_of(each.status), each.label, each.reason), 2);
  }
  const auto before_ns = tuning.before.median_ns();
  const auto after_ns = tuning.after.median_ns();
  if (!after_ns) return text + paragraph("not tuned: " + tuning.after.reason, 2);
  std::string outcome = "none is faster";
  if (tuning.after.id != tuning.before.id) {
    outcome = fmt::format("{} takes {}", tuning.chosen.options.text(), time_text(*after_ns));
    if (before_ns) outcome += fmt::format(", {:.2f}x as fast", *before_ns / *after_ns);
  }
  return text +
         paragraph(fmt::format("{} before tuning; of {} candidates, {}{}",
                               before_ns ? time_text(*before_ns) : "no time", tuning.candidates,
                               outcome, tuning.after.is_unsteady() ? " (unsteady)" : ""),
                   2);
}

// Replaces each workload's cases with the best of each variant, and saves after each workload.
ExitCode tune_on(Runner& runner, Config config, Draft& output) {
  runner.time_with(MeasurePolicy(resolve_measure(config.measure, runner.device_info())));
  const TimeCases time_cases = [&](const Workload& workload) { return runner.run(workload); };
  Progress progress(config.workloads.size());
  size_t done = 0;
  bool any_wrong = false;
  bool any_timed = false;
  for (Workload& workload : config.workloads) {
    progress.show(done++, workload.id());
    const std::vector<Tuning> tunings =
        tune_workload(workload, runner.device_info().limits, time_cases);
    workload.cases.clear();
    std::string text;
    for (const Tuning& tuning : tunings) {
      workload.cases.push_back(tuning.chosen);
      any_wrong |= std::ranges::count(tuning.failed, Status::kWrong, &CaseResult::status) > 0;
      any_timed |= tuning.after.timing.has_value();
      text += tuning_text(tuning);
    }
    // Saving comes first, since printing into a closed pipe ends the process.
    output.update(config_text(config, output.folder()));
    progress.clear();
    std::fputs(text.c_str(), output.is_stdout() ? stderr : stdout);
  }
  if (any_wrong) return ExitCode::kWrongOutput;
  return any_timed ? ExitCode::kDone : ExitCode::kDeviceError;
}

ExitCode tune(const TuneArguments& arguments, const Tool& tool) {
  ConfigInputs inputs = read_inputs(tool, arguments.config, arguments.device.options);
  inputs.files.emplace_back(arguments.config.path);
  for (const auto& input : inputs.files) refuse_to_replace(input, arguments.output);
  Draft output(arguments.output);
  const auto backend = tool.open_backend();
  const std::vector<size_t> indices = select_devices(backend->devices(), arguments.device.query);
  if (indices.size() > 1) throw InputError("--device: tune writes a config for one device");
  Runner runner([&] { return backend->open(indices.front(), arguments.device.options); });
  ExitCode code = ExitCode::kDone;
  output.keep([&] { code = tune_on(runner, inputs.config, output); });
  return code;
}

}  // namespace

Action declare_tune(CLI::App& command, const Tool& tool) {
  auto arguments = std::make_shared<TuneArguments>();
  arguments->config.declare(command);
  command.add_option("-o,--output", arguments->output, "The config to write, or - for stdout")
      ->required();
  arguments->device.declare(command);
  return [arguments, &tool] { return tune(*arguments, tool); };
}

}  // namespace gpubench
