#include <unordered_set>

#include "cli/commands.hpp"
#include "cli/device_options.hpp"
#include "cli/journal.hpp"
#include "cli/progress.hpp"
#include "cli/resume.hpp"
#include "report/table.hpp"
#include "results/reader.hpp"
#include "support/files.hpp"

namespace gpubench {
namespace {

struct RunArguments {
  ConfigArguments config;
  std::string output;
  DeviceArguments device;
  bool dry_run = false;
  bool resume = false;
};

Config cases_to_run(const Tool& tool, Config config) {
  if (!tool.peer_variant) return config;
  for (Workload& workload : config.workloads) {
    workload.cases = {{std::make_shared<const Variant>(tool.peer_variant(*workload.primitive))}};
  }
  return config;
}

// `attempt` is null unless the run resumes.
ExitCode run_on(Campaign& campaign, const Tool& tool, Config config, const ResultPlace& place,
                const Attempt* attempt) {
  config.measure = resolve_measure(config.measure, campaign.device_info());
  RunResult start = start_result(tool, "run", campaign.device_info(), config, place);
  if (attempt != nullptr) start = resumed_result(place, std::move(start));
  config = cases_to_run(tool, std::move(config));
  std::unordered_set<std::string> finished;
  for (const CaseResult& each : start.cases) finished.insert(each.id);
  config.keep_cases([&](const std::string& id) { return !finished.contains(id); });

  campaign.time_with(MeasurePolicy(config.measure));
  Journal journal(place, std::move(start));
  const auto work = [&] {
    const Progress progress(config.case_count());
    const Campaign::Listener listener{
        .starting =
            [&](const Workload& next) {
              progress.show(journal.size() - finished.size(), next.id());
            },
        .finished = [&](const Workload&, CaseResult each) { journal.add(std::move(each)); }};
    if (attempt != nullptr && attempt->after_crash)
      find_crashing_case(campaign, config, journal, listener, *attempt);
    campaign.run(config.workloads, listener);
  };
  const auto conclude = [&](RunResult& result) {
    if (!result.complete) campaign.conclude(result);
  };
  return journal.keep(work, conclude, result_table);
}

// A result can stand for its config, and then names its own device.
void aim_at_result(RunArguments& arguments) {
  if (arguments.output.empty()) {
    if (!std::filesystem::exists(arguments.config.path))
      throw InputError("--resume: name the result with -o");
    arguments.output = arguments.config.path;
  }
  if (!ResultPlace(arguments.output).is_file()) throw InputError("--resume: -o must name a file");
  if (!std::filesystem::exists(arguments.output)) return;
  const RunResult stored = read_result(arguments.output);
  if (arguments.device.query.empty()) arguments.device.query = stored.device.uuid;
}

ExitCode run(RunArguments arguments, const Tool& tool) {
  const Config config = arguments.config.read(tool, arguments.output);
  if (arguments.dry_run) {
    const Config listed = cases_to_run(tool, config);
    for (const Workload& workload : listed.workloads) {
      for (const CaseSpec& spec : workload.cases) fmt::print("{}\n", workload.id_of(spec));
    }
    return ExitCode::kDone;
  }
  const auto run_all = [&](const Attempt* attempt) {
    return on_each_device(tool, arguments.device, arguments.output,
                          [&](Campaign& campaign, ResultPlace& place) {
                            return run_on(campaign, tool, config, place, attempt);
                          });
  };
  if (!arguments.resume) {
    refuse_to_replace(arguments.config.path, arguments.output);
    return run_all(nullptr);
  }
  aim_at_result(arguments);
  return supervise([&](const Attempt& attempt) { return run_all(&attempt); });
}

}  // namespace

Action declare_run(CLI::App& command, const Tool& tool) {
  auto arguments = std::make_shared<RunArguments>();
  arguments->config.declare(command);
  declare_result_output(command, arguments->output);
  arguments->device.declare(command);
  command.add_flag("--dry-run", arguments->dry_run, "Check the config and list its cases");
  command.add_flag("--resume", arguments->resume,
                   "Finish the result named by -o, or given as CONFIG, and get past crashes");
  return [arguments, &tool] { return run(*arguments, tool); };
}

}  // namespace gpubench
