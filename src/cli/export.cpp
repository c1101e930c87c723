#include "cli/commands.hpp"
#include "report/exports.hpp"
#include "results/reader.hpp"
#include "support/files.hpp"
#include "support/log.hpp"

namespace gpubench {
namespace {

struct ExportArguments {
  std::string file;
  std::string format;
  std::string output = "-";
  bool repetitions = false;
};

}  // namespace

Action declare_export(CLI::App& command, const Tool& tool) {
  auto arguments = std::make_shared<ExportArguments>();
  const std::map<std::string, std::function<std::string(const RunResult&)>> formats{
      {"google-benchmark",
       [arguments](const RunResult& run) {
         return export_google_benchmark(run, arguments->repetitions);
       }},
      {"github-action", export_github_action},
      {"bencher", export_bencher},
      {"csv", export_csv},
      {"junit", export_junit},
      {"markdown", [&tool](const RunResult& run) { return export_markdown(run, tool.catalogue); }}};
  command.add_option("RESULT", arguments->file, "A result file")->required();
  command.add_option("--format", arguments->format, "What to write")
      ->required()
      ->transform(CLI::IsMember(formats, CLI::ignore_case));
  command.add_option("-o,--output", arguments->output, "The file to write (default: stdout)");
  command.add_flag("--repetitions", arguments->repetitions,
                   "For google-benchmark: several rows for each case, for compare.py's U test");
  return [arguments, formats] {
    refuse_to_replace(arguments->file, arguments->output);
    const RunResult result = read_result(arguments->file);
    if (!result.complete) log(LogLevel::kWarning, "{} is from an incomplete run", result.file);
    write_output(arguments->output, formats.at(arguments->format)(result));
    return ExitCode::kDone;
  };
}

}  // namespace gpubench
