#include "cli/commands.hpp"
#include "cli/progress.hpp"
#include "cli/result_options.hpp"
#include "config/writer.hpp"
#include "report/matrix.hpp"
#include "support/log.hpp"
#include "support/text.hpp"
#include "verify/expected_failures.hpp"
#include "verify/sweep_cases.hpp"

namespace gpubench {
namespace {

struct VerifyArguments {
  ConfigArguments config;
  ResultArguments result;
  std::string expected_failures;
  SweepDepth depth;
  CaseFilter filter;
  DeviceArguments device;
};

std::string failure_text(const Workload& workload, const CaseResult& result) {
  return fmt::format("FAIL {}\n  {}\n  To reproduce, run this config: {}\n", printable(result.id),
                     printable(result.reason),
                     json_text(config_json({.workloads = {workload}}, "")));
}

ExitCode verify_on(Runner& runner, const ResultStarter& start_result, const Config& config,
                   ExpectedFailures expected, const ResultPlace& place) {
  Journal journal(place, start_result("verify", config));
  const auto work = [&] {
    Progress progress(config.case_count());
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
    runner.run(config.workloads,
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
  ConfigInputs inputs = read_inputs(tool, arguments.config, arguments.device.options);
  inputs.files.insert(inputs.files.end(), {arguments.config.path, arguments.expected_failures});
  const std::vector<SweptVariant> variants = arguments.config.path.empty()
                                                 ? variants_to_sweep(tool.catalogue)
                                                 : variants_to_sweep(inputs.config);
  const ExpectedFailures expected = arguments.expected_failures.empty()
                                        ? ExpectedFailures()
                                        : ExpectedFailures(arguments.expected_failures);
  return on_each_device(
      tool, arguments.device, arguments.result, inputs.files,
      [&](Runner& runner, const ResultPlace& place, const ResultStarter& start_result) {
        const DeviceInfo& device = runner.device_info();
        runner.verify_with(MeasurePolicy(resolve_measure(inputs.config.measure, device)));
        const auto fingerprint = [&](const Plan& plan) { return runner.code_fingerprint(plan); };
        Config config = sweep_cases(inputs.config, variants, device, fingerprint, arguments.depth);
        arguments.filter.apply(config);
        return verify_on(runner, start_result, config, expected, place);
      });
}

}  // namespace

Action declare_verify(CLI::App& command, const Tool& tool) {
  auto arguments = std::make_shared<VerifyArguments>();
  CLI::Option* config = command.add_option("CONFIG", arguments->config.path,
                                           "Sweep only the variants that this config names");
  arguments->config.declare_overrides(command)->needs(config);
  arguments->result.declare(command);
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
