#include "cli/commands.hpp"
#include "cli/device_options.hpp"
#include "cli/journal.hpp"
#include "cli/progress.hpp"
#include "config/writer.hpp"
#include "report/matrix.hpp"
#include "support/files.hpp"
#include "support/log.hpp"
#include "verify/expected_failures.hpp"
#include "verify/sweep_cases.hpp"

namespace gpubench {
namespace {

struct VerifyArguments {
  ConfigArguments config;
  std::string output;
  std::string expected_failures;
  SweepDepth depth;
  CaseFilter filter;
  DeviceArguments device;
};

std::string failure_text(const Workload& workload, const CaseResult& result) {
  return fmt::format("FAIL {}\n  {}\n  To reproduce, run this config: {}\n", result.id,
                     result.reason, json_text(config_json({.workloads = {workload}}, "")));
}

ExitCode verify_on(Campaign& campaign, const Tool& tool, const Config& config,
                   ExpectedFailures expected, const ResultPlace& place) {
  Journal journal(place, start_result(tool, "verify", campaign.device_info(), config, place));
  const auto work = [&] {
    const Progress progress(config.case_count());
    const auto finished = [&](const Workload& workload, CaseResult each) {
      if (each.status == Status::kWrong || each.status == Status::kError) {
        each.expected_failure = expected.excuses(each.id);
        if (!each.expected_failure) {
          progress.clear();
          std::FILE* const stream = place.is_stdout() ? stderr : stdout;
          fmt::print(stream, "{}", failure_text(workload, each));
          std::fflush(stream);  // a log shows each failure as it is found
        }
      }
      journal.add(std::move(each));
    };
    campaign.run(
        config.workloads,
        {[&](const Workload& next) { progress.show(journal.size(), next.id()); }, finished});
  };
  const auto conclude = [&](const RunResult&) {
    for (const std::string& line : expected.unused()) {
      log(LogLevel::kWarning, "no case failed that matches the expected failure {}", line);
    }
  };
  return journal.keep(work, conclude, conformance_matrix);
}

ExitCode verify(const VerifyArguments& arguments, const Tool& tool) {
  const bool has_config = !arguments.config.path.empty();
  const Config given = has_config ? arguments.config.read(tool, arguments.output) : Config();
  const std::vector<Subject> subjects =
      has_config ? subjects_of(given) : subjects_of(tool.catalogue);
  for (const std::string& input : {arguments.config.path, arguments.expected_failures})
    refuse_to_replace(input, arguments.output);
  const ExpectedFailures expected = arguments.expected_failures.empty()
                                        ? ExpectedFailures()
                                        : ExpectedFailures(arguments.expected_failures);
  return on_each_device(
      tool, arguments.device, arguments.output, [&](Campaign& campaign, ResultPlace& place) {
        const DeviceInfo& device = campaign.device_info();
        campaign.verify_with(MeasurePolicy(resolve_measure(given.measure, device)));
        const auto fingerprint = [&](const Plan& plan) { return campaign.code_fingerprint(plan); };
        Config config = sweep_cases(given, subjects, device, fingerprint, arguments.depth);
        arguments.filter.apply(config);
        return verify_on(campaign, tool, config, expected, place);
      });
}

}  // namespace

Action declare_verify(CLI::App& command, const Tool& tool) {
  auto arguments = std::make_shared<VerifyArguments>();
  CLI::Option* config = command.add_option("CONFIG", arguments->config.path,
                                           "Sweep only the variants that this config names");
  arguments->config.declare_overrides(command)->needs(config);
  declare_result_output(command, arguments->output);
  arguments->device.declare(command);
  arguments->filter.declare(command);
  command.add_flag("--full", arguments->depth.full,
                   "Try every combination of types, operators and options, not every pair");
  command.add_option("--share", arguments->depth.share, "Run only this share of the combinations")
      ->check(CLI::Range(0.0, 1.0));
  command.add_option("--seed", arguments->depth.seed, "Chooses which share");
  command.add_option("--expect-failures", arguments->expected_failures,
                     "A file of case ids that may fail, one a line; * stands for any text");
  return [arguments, &tool] { return verify(*arguments, tool); };
}

}  // namespace gpubench
