#pragma once

#include <functional>

#include <CLI/CLI.hpp>

#include "base/error.hpp"
#include "cli/app.hpp"

namespace gpubench {

// Each declares a command's options, and returns what to do if it is the one chosen.
using Action = std::function<ExitCode()>;

Action declare_run(CLI::App& command, const Tool& tool);
Action declare_verify(CLI::App& command, const Tool& tool);
Action declare_tune(CLI::App& command, const Tool& tool);
Action declare_inspect(CLI::App& command, const Tool& tool);
Action declare_checkup(CLI::App& command, const Tool& tool);
Action declare_init(CLI::App& command, const Tool& tool);
Action declare_compile(CLI::App& command, const Tool& tool);
Action declare_compare(CLI::App& command, const Tool& tool);
Action declare_merge(CLI::App& command, const Tool& tool);
Action declare_export(CLI::App& command, const Tool& tool);
Action declare_report(CLI::App& command, const Tool& tool);
Action declare_devices(CLI::App& command, const Tool& tool);
Action declare_list(CLI::App& command, const Tool& tool);

}  // namespace gpubench
