#include "cli/commands.hpp"
#include "report/comparison_report.hpp"
#include "results/reader.hpp"
#include "support/numbers.hpp"
#include "support/text.hpp"

namespace gpubench {
namespace {

struct CompareArguments {
  std::vector<std::string> files;
  std::vector<std::string> thresholds;
  std::string format = "text";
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

ExitCode compare(const CompareArguments& arguments, const Catalogue& catalogue) {
  const GateRules rules = gate_rules(arguments);
  const std::vector<RunResult> runs = read_results(arguments.files);
  const auto print = [&](const auto& findings, const auto& to_document, const auto& to_json) {
    if (arguments.format == "json") {
      fmt::print("{}\n", json_text(to_json(runs, findings), 1));
    } else {
      fmt::print("{}",
                 (arguments.format == "text" ? as_text : as_markdown)(to_document(runs, findings)));
    }
  };
  if (!arguments.gate) {
    print(compare_runs(runs, catalogue), comparison_document, comparison_json);
    return ExitCode::kDone;
  }
  const Gate gate = gate_runs(runs, rules, catalogue);
  print(gate, gate_document, gate_json);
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
  CLI::Option* gate =
      command.add_flag("--gate", arguments->gate, "Exit 1 if the new result is worse");
  command
      .add_option("--threshold", arguments->thresholds,
                  "PERCENT or WORKLOAD=PERCENT: the slowdown that fails the gate (default 3)")
      ->allow_extra_args(false)
      ->needs(gate);
  command.add_flag("--across-devices", arguments->across_devices, "Gate different device models")
      ->needs(gate);
  return [arguments, &tool] { return compare(*arguments, tool.catalogue); };
}

}  // namespace gpubench
