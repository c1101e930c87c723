#include "cli/result_options.hpp"

#include <ctime>

#include <fmt/chrono.h>

#include "base/fingerprint.hpp"
#include "config/fields.hpp"
#include "config/writer.hpp"
#include "execute/selection.hpp"
#include "support/embedded.hpp"
#include "support/files.hpp"
#include "support/log.hpp"

namespace gpubench {
namespace {

std::string files_fingerprint(std::span<const std::filesystem::path> files) {
  std::vector<uint64_t> hashes;
  for (const auto& file : files) {
    hashes.push_back(hash_of(file.filename().string()));
    hashes.push_back(hash_of(read_file(file, UINT64_MAX)));
  }
  return hashes.empty() ? "" : fingerprint_text(hash_of(hashes));
}

HostInfo labelled_host(const std::string& label) {
  HostInfo host = host_info();
  if (!label.empty()) host.name = read_label(Node(Json(label), "--label"));
  return host;
}

}  // namespace

void ResultArguments::declare(CLI::App& command) {
  command.add_option("-o,--output", output,
                     "The result file, or - for stdout (default: a new file under results/)");
  command.add_option("--label", label, "A name for this machine (default: the result has none)");
  command.add_option("--dump-outputs", dump_folder,
                     "Write each case's outputs into this folder, as NumPy files");
}

ExitCode on_each_device(const Tool& tool, const DeviceArguments& device,
                        const ResultArguments& result,
                        std::span<const std::filesystem::path> inputs, const DeviceWork& work) {
  const HostInfo host = labelled_host(result.label);
  std::vector places{ResultPlace(result.output, inputs)};
  if (!result.dump_folder.empty()) prepare_folder(result.dump_folder);
  const auto backend = tool.open_backend();
  const std::vector<size_t> indices = select_devices(backend->devices(), device.query);
  if (indices.size() > 1) {
    places.clear();
    for (const size_t index : indices) places.emplace_back(result.output, inputs, index);
  }

  ExitCode gravest = ExitCode::kDone;
  for (size_t turn = 0; turn < indices.size(); ++turn) {
    ExitCode code = ExitCode::kDeviceError;
    try {
      Runner runner([&] { return backend->open(indices[turn], device.options); });
      if (!result.dump_folder.empty()) {
        const std::filesystem::path folder = result.dump_folder;
        runner.dump_outputs({indices.size() > 1 ? folder / std::to_string(indices[turn]) : folder,
                             {inputs.begin(), inputs.end()}});
      }
      const auto start = [&](std::string command, const Config& config) -> RunResult {
        return {
            .command = std::move(command),
            .tool_name = std::string(tool.name),
            .tool_version = std::string(tool_version()),
            .tool_commit = std::string(tool_commit()),
            .device = runner.device_info().identity,
            .host = host,
            .start_time = fmt::format("{:%Y-%m-%dT%H:%M:%SZ}", fmt::gmtime(std::time(nullptr))),
            .measure = config.measure,
            .workloads_json = json_text(config_json(config, places[turn].folder()).at("workloads")),
            .files_fingerprint = files_fingerprint(config.files(device.options.kernel_folder))};
      };
      code = work(runner, places[turn], start);
    } catch (const DeviceError& error) {
      log_message(LogLevel::kError, error.what());  // the other devices still get their turn
    }
    if (gravest != ExitCode::kWrongOutput && code != ExitCode::kDone) gravest = code;
  }
  return gravest;
}

}  // namespace gpubench
