#include "cli/commands.hpp"
#include "report/html.hpp"
#include "results/reader.hpp"
#include "support/files.hpp"

namespace gpubench {

Action declare_report(CLI::App& command, const Tool& tool) {
  auto files = std::make_shared<std::vector<std::string>>();
  auto output = std::make_shared<std::string>();
  command.add_option("RESULT", *files, "Result files, of any devices and dates")->required();
  command.add_option("-o,--output", *output, "The HTML file to write, or - for stdout")->required();
  return [files, output, &tool] {
    for (const std::string& file : *files) refuse_to_replace(file, *output);
    write_output(*output, html_report(read_results(*files), tool.catalogue));
    return ExitCode::kDone;
  };
}

}  // namespace gpubench
