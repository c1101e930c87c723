#include "cli/device_options.hpp"

#include "config/reader.hpp"
#include "support/private_paths.hpp"

namespace gpubench {

void DeviceArguments::declare(CLI::App& command) {
  command.add_option("--device", query,
                     "An index, part of a name, a UUID, discrete, integrated, cpu or all");
  command.add_option_function<uint32_t>(
      "--queue-family", [this](uint32_t family) { options.queue_family = family; },
      "The queue family to run on (default: the first with compute and timestamps)");
  command
      .add_option_function<double>(
          "--timeout", [this](double seconds) { options.timeout_s = seconds; },
          "Seconds after which a kernel counts as hung (default 30; 600 on a software device)")
      ->check(CLI::Range(0.001, 1e6));
  command
      .add_option("--compile-timeout", options.compile_limits.seconds,
                  "Seconds that one of your kernels may take to compile")
      ->capture_default_str()
      ->check(CLI::Range(0.001, 1e6));
  command
      .add_option("--compile-memory", options.compile_limits.mebibytes,
                  "MiB that one of your kernels may take to compile")
      ->capture_default_str()
      ->check(CLI::Range(1, 1 << 24));
  command
      .add_option_function<std::string>(
          "--kernel-dir", [this](const std::string& path) { options.kernel_folder = path; },
          "Files in this folder replace the built-in kernel sources of the same path")
      ->check(CLI::ExistingDirectory);
  command.add_option_function<std::string>(
      "--dump-spirv", [this](const std::string& path) { options.spirv_folder = path; },
      "Write each compiled kernel into this folder");
}

void ConfigArguments::declare(CLI::App& command) {
  command
      .add_option_function<std::string>(
          "CONFIG",
          [this](const std::string& given) { path = resolve_private_path(given).string(); },
          "A JSON file of workloads, a result, or quick, reference, headline, full, culling or "
          "splatting")
      ->required()
      ->check([](const std::string& given) { return given.empty() ? "it is empty" : ""; });
  declare_overrides(command);
  filter.declare(command);
}

CLI::Option* ConfigArguments::declare_overrides(CLI::App& command) {
  return command.add_option("--set", overrides, "KEY=VALUE: override a value of the config")
      ->allow_extra_args(false);
}

ConfigInputs read_inputs(const Tool& tool, const ConfigArguments& arguments,
                         const DeviceOptions& options) {
  ConfigInputs inputs;
  if (arguments.text) {
    inputs.config =
        parse_config(*arguments.text, arguments.path, tool.catalogue, arguments.overrides);
  } else if (!arguments.path.empty()) {
    inputs.config = read_config(arguments.path, tool.catalogue, arguments.overrides);
  }
  inputs.files = inputs.config.files(options.kernel_folder);
  arguments.filter.apply(inputs.config);
  return inputs;
}

}  // namespace gpubench
