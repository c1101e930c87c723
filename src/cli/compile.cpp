#include <re2/re2.h>

#include "cli/device_options.hpp"
#include "precompile/c_source.hpp"
#include "support/files.hpp"
#include "support/log.hpp"
#include "support/text.hpp"

namespace gpubench {
namespace {

struct CompileArguments {
  ConfigArguments config;
  std::string output;
  std::string name = "gb_kernels";
  std::vector<std::string> families{kDeviceFamilyNames.begin(), kDeviceFamilyNames.end()};
};

std::vector<DeviceFamily> families_named(const std::vector<std::string>& names) {
  std::vector<DeviceFamily> families;
  for (const std::string& name : names) {
    const auto index = find_name(name, kDeviceFamilyNames);
    if (!index) {
      throw InputError("--for: found \"{}\"; expected {}", printable(name),
                       expected_names(name, kDeviceFamilyNames));
    }
    families.push_back(static_cast<DeviceFamily>(*index));
  }
  return families;
}

ExitCode compile(const CompileArguments& arguments, const Tool& tool) {
  if (!RE2::FullMatch(arguments.name, "[A-Za-z_][A-Za-z0-9_]*"))
    throw InputError("--name: found \"{}\"; expected a name for a C variable",
                     printable(arguments.name));
  const std::vector<DeviceFamily> families = families_named(arguments.families);
  ConfigInputs inputs = read_inputs(tool, arguments.config, {});
  inputs.files.emplace_back(arguments.config.path);
  for (const auto& input : inputs.files) refuse_to_replace(input, arguments.output);
  const CompiledSource source =
      compile_config(inputs.config, families, arguments.name, tool.compile_kernel);
  write_output(arguments.output, source.text);
  log(LogLevel::kInfo, "compiled {} kernels for {} workload{}", source.kernels, source.workloads,
      source.workloads == 1 ? "" : "s");
  return ExitCode::kDone;
}

}  // namespace

Action declare_compile(CLI::App& command, const Tool& tool) {
  auto arguments = std::make_shared<CompileArguments>();
  arguments->config.declare(command);
  command.add_option("-o,--output", arguments->output, "The C file to write, or - for stdout")
      ->required();
  command.add_option("--name", arguments->name, "The name of its GbKernels")->capture_default_str();
  command
      .add_option("--for", arguments->families,
                  "Only these families of device: nvidia, amd, other or software (default: all)")
      ->delimiter(',')
      ->allow_extra_args(false);
  return [arguments, &tool] { return compile(*arguments, tool); };
}

}  // namespace gpubench
