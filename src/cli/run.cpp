#include <unordered_set>

#include "checkpoint/resume.hpp"
#include "cli/commands.hpp"
#include "cli/progress.hpp"
#include "cli/result_options.hpp"
#include "ops/device_classes.hpp"
#include "report/table.hpp"
#include "results/reader.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace gpubench {
namespace {

struct RunArguments {
  ConfigArguments config;
  ResultArguments result;
  DeviceArguments device;
  bool dry_run = false;
  bool resume = false;
  bool details = false;
  std::string attempt_folder;  // set in the child process of a run that resumes
};

constexpr const char* kAttemptOption = "--attempt";

Config cases_to_run(const Tool& tool, Config config) {
  if (!tool.peer_variants) return config;
  for (Workload& workload : config.workloads) {
    workload.cases.clear();
    for (Variant& variant : tool.peer_variants(*workload.primitive))
      workload.cases.push_back({std::make_shared<const Variant>(std::move(variant))});
  }
  return config;
}

// Only a plan shows whether a user's passes fit their buffers, and any device's will do.
void check_own_passes(const Workload& workload) {
  static const DeviceInfo device = device_classes(DeviceFamily::kOther).front();
  std::unique_ptr<Problem> problem;
  for (const CaseSpec& spec : workload.cases) {
    if (!spec.variant->custom) continue;
    try {
      if (!problem) problem = workload.primitive->make_problem(workload.given, device);
      std::ignore = make_plan(*spec.variant, *problem, device, blank_result(workload, spec).params);
    } catch (const Unsupported&) {
      continue;  // a real device may do better
    }
  }
}

// There is no `attempt` unless the run resumes.
ExitCode run_on(Runner& runner, const Tool& tool, Config config, const ResultPlace& place,
                const ResultStarter& start_result, const std::optional<Attempt>& attempt,
                bool details) {
  config.measure = resolve_measure(config.measure, runner.device_info());
  RunResult start = start_result("run", config);
  if (attempt) start = resumed_result(place, std::move(start));
  config = cases_to_run(tool, std::move(config));
  std::unordered_set<std::string> finished;
  for (const CaseResult& each : start.cases) finished.insert(each.id);
  config.keep_cases([&](const std::string& id) { return !finished.contains(id); });

  runner.time_with(MeasurePolicy(config.measure));
  Journal journal(place, std::move(start));
  const auto work = [&] {
    Progress progress(config.case_count());
    const Runner::Listener listener{
        .starting =
            [&](const Workload& next) {
              progress.show(journal.size() - finished.size(), next.id());
            },
        .finished = [&](const Workload&, CaseResult each) { journal.add(std::move(each)); }};
    if (attempt && attempt->is_after_crash())
      find_crashing_case(runner, config, journal, listener, *attempt);
    runner.run(config.workloads, listener);
  };
  const auto conclude = [&](RunResult& result) {
    if (!result.complete) runner.conclude(result);
  };
  return journal.keep(work, conclude, [&](const RunResult& result, bool colour) {
    return result_table(result, tool.catalogue, {.colour = colour, .ranks_each_size = details});
  });
}

// A result can stand for its config, and then names its own device.
void aim_at_result(RunArguments& arguments, std::span<const std::filesystem::path> inputs) {
  std::string& output = arguments.result.output;
  if (output.empty()) {
    if (!std::filesystem::exists(arguments.config.path))
      throw InputError("--resume: name the result with -o");
    output = arguments.config.path;
  }
  if (!ResultPlace(output, inputs).is_file()) throw InputError("--resume: -o must name a file");
  if (!std::filesystem::exists(output)) return;
  const RunResult stored = read_result(output);
  if (arguments.device.query.empty()) arguments.device.query = stored.device.uuid;
}

ExitCode resume_in_child(const std::string& config_path, const Tool& tool) {
  const auto child_arguments = [&](const std::string& folder) {
    std::vector<std::string> arguments = tool.arguments;
    arguments.insert(std::ranges::find(arguments, "run") + 1, {kAttemptOption, folder});
    return arguments;
  };
  return supervise(child_arguments, is_stream(config_path)
                                        ? std::optional(read_file(config_path, kLargestResultBytes))
                                        : std::nullopt);
}

ExitCode run(RunArguments arguments, const Tool& tool) {
  std::optional<Attempt> attempt;
  if (!arguments.attempt_folder.empty()) {
    arguments.config.text = attempt.emplace(arguments.attempt_folder).piped_config();
  } else if (arguments.resume && !arguments.dry_run) {
    return resume_in_child(arguments.config.path, tool);
  }

  ConfigInputs inputs = read_inputs(tool, arguments.config, arguments.device.options);
  if (arguments.dry_run) {
    const Config listed = cases_to_run(tool, inputs.config);
    std::ranges::for_each(listed.workloads, check_own_passes);
    for (const Workload& workload : listed.workloads) {
      for (const CaseSpec& spec : workload.cases)
        fmt::print("{}\n", printable(workload.id_of(spec)));
    }
    return ExitCode::kDone;
  }
  if (attempt) {
    aim_at_result(arguments, inputs.files);  // refuses to replace anything but a result
  } else {
    inputs.files.emplace_back(arguments.config.path);
  }
  return on_each_device(
      tool, arguments.device, arguments.result, inputs.files,
      [&](Runner& runner, const ResultPlace& place, const ResultStarter& start_result) {
        return run_on(runner, tool, inputs.config, place, start_result, attempt, arguments.details);
      });
}

}  // namespace

Action declare_run(CLI::App& command, const Tool& tool) {
  auto arguments = std::make_shared<RunArguments>();
  arguments->config.declare(command);
  arguments->result.declare(command);
  arguments->device.declare(command);
  command.add_flag("--dry-run", arguments->dry_run, "Check the config and list its cases");
  command.add_flag("--details", arguments->details,
                   "Rank each size of a sweep in a table of its own");
  command.add_flag("--resume", arguments->resume,
                   "Finish the result named by -o, or given as CONFIG. A case that crashes is "
                   "marked as an error");
  command.add_option(kAttemptOption, arguments->attempt_folder)->group("");  // hidden
  return [arguments, &tool] { return run(*arguments, tool); };
}

}  // namespace gpubench
