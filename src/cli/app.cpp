#include "cli/app.hpp"

#include <array>

#include "cli/commands.hpp"
#include "support/embedded.hpp"
#include "support/files.hpp"
#include "support/forced_exit.hpp"
#include "support/log.hpp"
#include "support/platform.hpp"
#include "support/text.hpp"

namespace gpubench {
namespace {

struct CommandEntry {
  const char* name;
  const char* help;
  Action (*declare)(CLI::App&, const Tool&);
  std::string_view examples;  // the arguments of each, a line at a time
  bool in_peer = false;
};

constexpr auto kCommands = std::to_array<CommandEntry>({
    {"run", "Check and time the cases of a config", declare_run,
     "quick\n"
     "headline --filter scan -o scans.json\n"
     "my.json --set \"size=2^10..2^24\" --set type=u32,f32",
     true},
    {"verify", "Check every variant on awkward inputs, with no timing", declare_verify,
     "--share 0.1\n"
     "my.json --filter mine"},
    {"tune", "Search for the fastest options of a config's variants", declare_tune,
     "my.json -o tuned.json"},
    {"inspect", "Compile a config's kernels, and show their registers and shared memory",
     declare_inspect,
     "headline --filter sort\n"
     "my.json --json"},
    {"checkup", "Verify, time and tune a new GPU in under five minutes, into one result",
     declare_checkup, "-o my-gpu.json"},
    {"init", "Write a working kernel and its config, to start your own from", declare_init,
     "scan -o my-scan\n"
     "--from blur.comp"},
    {"compile", "Compile a config's tuned variants into C source, for the engine library",
     declare_compile, "operations.json -o kernels.c"},
    {"compare", "Compare results, or gate a new one against baselines", declare_compare,
     "before.json after.json --filter scan\n"
     "baseline.json new.json --gate --threshold 5 --format markdown"},
    {"merge", "Join results of one device into one", declare_merge,
     "new.json again.json -o merged.json"},
    {"export", "Convert a result for a dashboard, a spreadsheet or a test report", declare_export,
     "new.json --format markdown\n"
     "new.json --format csv -o new.csv"},
    {"report", "Make one HTML page with charts from results", declare_report,
     "results/*.json -o report.html"},
    {"devices", "List the devices", declare_devices, "\n--json", true},
    {"list", "List the primitives and variants, with their parameters", declare_list,
     "\n--schema > gpubench.schema.json"},
});

std::string examples_text(const Tool& tool, const CommandEntry& entry) {
  std::string text;
  for (const std::string_view arguments : split(entry.examples, '\n'))
    text +=
        fmt::format("\n  {}", trimmed(fmt::format("{} {} {}", tool.name, entry.name, arguments)));
  return text;
}

ExitCode failed(ExitCode code, std::string_view message) {
  log_message(LogLevel::kError, message);
  return code;
}

// Turns what the action throws into a message and an exit code.
ExitCode perform(const Action& action) {
  try {
    const ExitCode code = action();
    flush_stdout();
    return code;
  } catch (const Interrupted&) {
    return failed(ExitCode::kInterrupted, "interrupted");
  } catch (const InputError& error) {
    return failed(ExitCode::kBadInput, error.what());
  } catch (const std::bad_alloc&) {
    return failed(ExitCode::kDeviceError, "out of host memory");
  } catch (const std::exception& error) {
    // fmt throws an error of its own when it cannot print.
    return failed(std::ferror(stdout) != 0 ? ExitCode::kBadInput : ExitCode::kDeviceError,
                  error.what());
  }
}

ExitCode parse_and_act(const Tool& tool, int argc, char** argv) {
  CLI::App app{std::string(tool.summary), std::string(tool.name)};
  app.set_version_flag("--version",
                       fmt::format("{} {} ({})", tool.name, tool_version(), tool_commit()));
  app.require_subcommand(1);
  std::map<const CLI::App*, Action> actions;
  std::vector<std::string_view> names;
  for (const CommandEntry& entry : kCommands) {
    if (tool.peer_variants && !entry.in_peer) continue;
    CLI::App* command = app.add_subcommand(entry.name, entry.help);
    command->footer("Examples:" + examples_text(tool, entry));
    names.emplace_back(entry.name);
    actions[command] = entry.declare(*command, tool);
    command->add_flag_callback("-v,--verbose", [] { set_log_level(LogLevel::kDebug); }, "Log more");
  }
  app.footer(fmt::format("Examples:{}\n  {} run --help", examples_text(tool, kCommands.front()),
                         tool.name));
  if (argc > 1 && argv[1][0] != '-' && std::ranges::count(names, argv[1]) == 0) {
    throw InputError("found the command \"{}\"; expected {}", printable(argv[1]),
                     expected_names(argv[1], names));
  }
  app.failure_message([](const CLI::App* failing, const CLI::Error& error) {
    return printable_lines(CLI::FailureMessage::simple(failing, error));
  });
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? ExitCode::kDone : ExitCode::kBadInput;
  }
  return actions.at(app.get_subcommands().front())();
}

}  // namespace

int run_command_line(Tool tool, int argc, char** argv) {
  prepare_process();
  const std::jthread interrupts = watch_for_interrupts();
  tool.arguments.assign(argv + std::min(argc, 1), argv + argc);
  const auto code = static_cast<int>(perform([&] { return parse_and_act(tool, argc, argv); }));
  exit_now_if_needed(code);
  return code;
}

}  // namespace gpubench
