#include <fmt/ranges.h>

#include "cli/commands.hpp"
#include "config/schema.hpp"
#include "config/writer.hpp"
#include "measure/policy.hpp"
#include "report/terminal.hpp"

namespace gpubench {
namespace {

std::string parameters_text(const Parameters& parameters) {
  std::string text;
  for (const Parameter* parameter : parameters) {
    std::string line =
        fmt::format("{}: {}; {}", parameter->name, parameter->help, domain_text(parameter->domain));
    if (parameter->fallback) line += "; default " + value_text(*parameter->fallback);
    text += paragraph(line, 8).replace(0, 8, "    ");
  }
  return text;
}

std::string catalogue_text(const Catalogue& catalogue) {
  std::string text;
  Parameters all_options;
  for (const Primitive& primitive : catalogue) {
    text += fmt::format("{}: {}\n  parameters\n{}  variants\n", primitive.name, primitive.help,
                        parameters_text(primitive.parameters));
    for (const Variant& variant : primitive.variants) {
      std::vector<std::string_view> names;
      for (const Parameter* option : variant.options) {
        names.push_back(option->name);
        if (std::ranges::count(all_options, option->name, &Parameter::name) == 0) {
          all_options.push_back(option);
        }
      }
      text += paragraph(
          fmt::format("{}{}: {}", variant.name, variant.tuned ? " (tuned)" : "", variant.help), 4);
      if (!names.empty()) text += paragraph(fmt::format("options: {}", fmt::join(names, ", ")), 8);
    }
    text += "\n";
  }
  return fmt::format(
      "{}Options of variants. Their defaults depend on the device and the size; results record "
      "them.\n{}\nmeasure\n{}",
      text, parameters_text(all_options), parameters_text(measure_parameters()));
}

}  // namespace

Action declare_list(CLI::App& command, const Tool& tool) {
  CLI::Option* as_json = command.add_flag("--json")->description("Print JSON");
  const CLI::Option* as_schema = command.add_flag("--schema")
                                     ->description("Print a JSON Schema for configs")
                                     ->excludes(as_json);
  return [as_json, as_schema, &tool] {
    if (*as_json || *as_schema) {
      fmt::print("{}\n", json_text((*as_json ? catalogue_json : config_schema)(tool.catalogue), 2));
    } else {
      fmt::print("{}", catalogue_text(tool.catalogue));
    }
    return ExitCode::kDone;
  };
}

}  // namespace gpubench
