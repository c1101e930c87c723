#include "results/merge.hpp"

#include "cli/commands.hpp"
#include "results/reader.hpp"
#include "results/writer.hpp"
#include "support/files.hpp"

namespace gpubench {

Action declare_merge(CLI::App& command, const Tool& /*tool*/) {
  auto files = std::make_shared<std::vector<std::string>>();
  auto output = std::make_shared<std::string>();
  command
      .add_option("RESULT", *files, "Two or more; the cases of a later one replace earlier ones")
      ->required()
      ->expected(2, -1);
  command.add_option("-o,--output", *output, "The result to write, or - for stdout")->required();
  return [files, output] {
    for (const std::string& file : *files) refuse_to_replace(file, *output);
    const std::filesystem::path folder = std::filesystem::path(*output).parent_path();
    write_output(*output, result_text(merge_results(read_results(*files), folder)));
    return ExitCode::kDone;
  };
}

}  // namespace gpubench
