#include "cli/app.hpp"

#include <array>

#include "cli/commands.hpp"
#include "support/embedded.hpp"
#include "support/log.hpp"
#include "support/platform.hpp"
#include "support/text.hpp"

namespace gpubench {
namespace {

struct CommandEntry {
  const char* name;
  const char* help;
  Action (*declare)(CLI::App&, const Tool&);
  bool in_peer = false;
};

constexpr auto kCommands = std::to_array<CommandEntry>({
    {"run", "Check and time the cases of a config", declare_run, true},
    {"verify", "Check every variant on awkward inputs, with no timing", declare_verify},
    {"tune", "Search for the fastest options of a config's variants", declare_tune},
    {"init", "Write a working kernel and its config, to start your own from", declare_init},
    {"compare", "Compare results, or gate a new one against baselines", declare_compare},
    {"export", "Convert a result for a dashboard, a spreadsheet or a test report", declare_export},
    {"report", "Make one HTML page with charts from results", declare_report},
    {"devices", "List the devices", declare_devices, true},
    {"list", "List the primitives and variants, with their parameters", declare_list},
});

ExitCode failed(ExitCode code, std::string_view message) {
  log_message(LogLevel::kError, message);
  return code;
}

}  // namespace

ExitCode perform(const Action& action) {
  try {
    const ExitCode code = action();
    if (std::fflush(stdout) != 0) return failed(ExitCode::kBadInput, "cannot write to stdout");
    return code;
  } catch (const Interrupted&) {
    return failed(ExitCode::kInterrupted, "interrupted");
  } catch (const InputError& error) {
    return failed(ExitCode::kBadInput, error.what());
  } catch (const std::bad_alloc&) {
    return failed(ExitCode::kDeviceError, "out of host memory");
  } catch (const std::exception& error) {
    return failed(ExitCode::kDeviceError, error.what());
  }
}

int run_command_line(const Tool& tool, int argc, char** argv) {
  CLI::App app{std::string(tool.summary), std::string(tool.name)};
  app.set_version_flag("--version",
                       fmt::format("{} {} ({})", tool.name, tool_version(), tool_commit()));
  app.require_subcommand(1);
  std::map<const CLI::App*, Action> actions;
  std::vector<std::string_view> names;
  for (const CommandEntry& entry : kCommands) {
    if (tool.peer_variant && !entry.in_peer) continue;
    CLI::App* command = app.add_subcommand(entry.name, entry.help);
    names.emplace_back(entry.name);
    actions[command] = entry.declare(*command, tool);
    command->add_flag_callback("-v,--verbose", [] { set_log_level(LogLevel::kDebug); }, "Log more");
  }
  if (argc > 1 && argv[1][0] != '-' && std::ranges::count(names, argv[1]) == 0) {
    return static_cast<int>(failed(
        ExitCode::kBadInput, fmt::format("found the command \"{}\"; expected {}",
                                         printable(argv[1]), expected_names(argv[1], names))));
  }
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : static_cast<int>(ExitCode::kBadInput);
  }
  const auto code = static_cast<int>(perform(actions.at(app.get_subcommands().front())));
  exit_now_if_needed(code);
  return code;
}

}  // namespace gpubench
