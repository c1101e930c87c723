#include "cli/case_filter.hpp"
#include "cli/commands.hpp"
#include "report/comparison_report.hpp"
#include "report/gate_report.hpp"
#include "results/reader.hpp"
#include "support/numbers.hpp"
#include "support/text.hpp"

namespace gpubench {
namespace {

struct CompareArguments {
  std::vector<std::string> files;
  std::vector<std::string> thresholds;
  std::string format = "text";
  CaseFilter filter;
  bool gate = false;
  bool across_devices = false;
};

GateRules gate_rules(const CompareArguments& arguments) {
  GateRules rules{.across_devices = arguments.across_devices};
  for (const std::string& text : arguments.thresholds) {
    const size_t equals = text.rfind('=');
    std::string_view number = trimmed(std::string_view(text).substr(equals + 1));
    if (number.ends_with('%')) number.remove_suffix(1);
    const double percent = parse_real(number).value_or(-1);
    if (!(percent >= 0 && percent <= 1e6)) {
      throw InputError("--threshold: found \"{}\"; expected PERCENT or WORKLOAD=PERCENT", text);
    }
    (equals == std::string::npos ? rules.threshold
                                 : rules.workload_thresholds[text.substr(0, equals)]) =
        percent / 100;
  }
  return rules;
}

ExitCode compare(const CompareArguments& arguments, const Tool& tool) {
  const GateRules rules = gate_rules(arguments);
  std::vector<RunResult> runs = read_results(arguments.files);
  arguments.filter.apply(runs);
  const auto print = [&](const auto& to_findings, const auto& to_json, const auto&... found) {
    if (arguments.format == "json") {
      fmt::print("{}\n", json_text(to_json(runs, found...), 1));
    } else {
      const Findings findings = to_findings(runs, found...);
      fmt::print("{}", arguments.format == "text" ? findings.text() : findings.markdown());
    }
  };
  if (!arguments.gate) {
    print(comparison_findings, comparison_json, compare_runs(runs, tool.catalogue));
    return ExitCode::kDone;
  }
  std::vector<std::string> options(tool.arguments.begin() + 1, tool.arguments.end());
  for (const std::string& file : arguments.files) {
    if (const auto word = std::ranges::find(options, file); word != options.end())
      options.erase(word);
  }
  const Gate gate = gate_runs(runs, rules, tool.catalogue);
  print(gate_findings, gate_json, gate, options);
  return gate.passes() ? ExitCode::kDone : ExitCode::kGateFailed;
}

}  // namespace

Action declare_compare(CLI::App& command, const Tool& tool) {
  auto arguments = std::make_shared<CompareArguments>();
  command
      .add_option("RESULT", arguments->files, "Two or more; with --gate, the last is the new one")
      ->required()
      ->expected(2, -1);
  command.add_option("--format", arguments->format, "How to print")
      ->transform(CLI::IsMember({"text", "markdown", "json"}, CLI::ignore_case));
  arguments->filter.declare(command);
  CLI::Option* gate =
      command.add_flag("--gate", arguments->gate, "Exit 1 if the new result is worse");
  command
      .add_option("--threshold", arguments->thresholds,
                  "PERCENT or WORKLOAD=PERCENT: the slowdown that fails the gate (default 3)")
      ->allow_extra_args(false)
      ->needs(gate);
  command.add_flag("--across-devices", arguments->across_devices, "Gate different device models")
      ->needs(gate);
  return [arguments, &tool] { return compare(*arguments, tool); };
}

}  // namespace gpubench
