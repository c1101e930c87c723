#include "cli/device_options.hpp"

#include <regex>

#include "config/reader.hpp"
#include "execute/selection.hpp"
#include "support/files.hpp"
#include "support/log.hpp"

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
      .add_option_function<std::string>(
          "--kernel-dir", [this](const std::string& path) { options.kernel_folder = path; },
          "Files in this folder replace the built-in kernel sources of the same path")
      ->check(CLI::ExistingDirectory);
  command.add_option_function<std::string>(
      "--dump-spirv", [this](const std::string& path) { options.spirv_folder = path; },
      "Write each compiled kernel into this folder");
}

void declare_result_output(CLI::App& command, std::string& argument) {
  command.add_option("-o,--output", argument,
                     "The result file, or - for stdout (default: a new file under results/)");
}

ExitCode on_each_device(const Tool& tool, const DeviceArguments& arguments,
                        const std::string& output_argument,
                        const std::function<ExitCode(Campaign&, ResultPlace&)>& work) {
  const ResultPlace only_output(output_argument);
  const auto backend = tool.open_backend();
  const std::vector<size_t> indices = select_devices(backend->devices(), arguments.query);
  catch_interrupts();
  ExitCode gravest = ExitCode::kDone;
  for (const size_t index : indices) {
    ResultPlace output = indices.size() > 1 ? ResultPlace(output_argument, index) : only_output;
    ExitCode code = ExitCode::kDeviceError;
    try {
      Campaign campaign([&] { return backend->open(index, arguments.options); });
      code = work(campaign, output);
    } catch (const DeviceError& error) {
      log_message(LogLevel::kError, error.what());  // the other devices still get their turn
    }
    if (gravest != ExitCode::kWrongOutput && code != ExitCode::kDone) gravest = code;
  }
  return gravest;
}

void CaseFilter::declare(CLI::App& command) {
  command.add_option("--filter", expression_, "Only the cases whose id matches this regex");
}

void CaseFilter::apply(Config& config) const {
  if (expression_.empty()) return;
  try {
    const std::regex pattern(expression_, std::regex::icase);
    // An id that is pasted in may hold a + or a dot.
    config.keep_cases([&](const std::string& id) {
      return id.find(expression_) != std::string::npos || std::regex_search(id, pattern);
    });
  } catch (const std::regex_error& error) {
    throw InputError("--filter: \"{}\" is no regular expression (any text is .*): {}", expression_,
                     error.what());
  }
  if (config.workloads.empty()) throw InputError("--filter: no case matches \"{}\"", expression_);
}

void ConfigArguments::declare(CLI::App& command) {
  command
      .add_option("CONFIG", path,
                  "A JSON file of workloads, a result, or quick, reference, headline or full")
      ->required();
  declare_overrides(command);
  filter.declare(command);
}

CLI::Option* ConfigArguments::declare_overrides(CLI::App& command) {
  return command.add_option("--set", overrides, "KEY=VALUE: override a value of the config")
      ->allow_extra_args(false);
}

Config ConfigArguments::read(const Tool& tool, const std::string& output) const {
  Config config = read_config(path, tool.catalogue, overrides);
  for (const auto& file : config.files()) refuse_to_replace(file, output);
  filter.apply(config);
  return config;
}

}  // namespace gpubench
