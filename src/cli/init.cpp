#include <filesystem>

#include <re2/re2.h>

#include "cli/commands.hpp"
#include "config/shader_starter.hpp"
#include "support/embedded.hpp"
#include "support/files.hpp"
#include "support/included_files.hpp"
#include "support/private_paths.hpp"
#include "support/text.hpp"

namespace gpubench {
namespace {

struct InitArguments {
  std::string name;
  std::string folder;
  std::string shader;
  std::string entry;
  std::vector<std::string> defines;
};

// Names and contents. The config is the last.
using NewFiles = std::vector<std::pair<std::string, std::string>>;

// A shipped config's shaders are in the folder of its name, and are written beside it.
NewFiles shipped_files(const std::string& name) {
  const std::string folder = name + "/";
  NewFiles files;
  for (const auto& [path, text] : embedded_kernels()) {
    if (path.starts_with(folder)) files.emplace_back(path.substr(folder.size()), text);
  }
  std::string config(embedded_configs().at(name + ".json"));
  RE2::GlobalReplace(&config, std::string(kShippedPrefix) + folder, "");
  files.emplace_back(name + ".json", config);
  return files;
}

NewFiles starter_files(const std::string& wanted, const Catalogue& catalogue) {
  std::vector<std::string_view> names;
  names.reserve(catalogue.size());
  for (const Primitive& primitive : catalogue) names.push_back(primitive.name);
  for (const auto& [file, text] : embedded_configs())
    names.push_back(std::string_view(file).substr(0, file.rfind('.')));
  const auto index = find_name(wanted, names);
  if (!index) {
    throw InputError("NAME: found \"{}\"; expected {}, or else --from SHADER", printable(wanted),
                     expected_names(wanted, names));
  }
  if (*index >= catalogue.size()) return shipped_files(std::string(names[*index]));
  NewFiles files;
  for (const std::string_view extension : {"comp", "json"}) {
    const std::string name = fmt::format("{}.{}", names[*index], extension);
    files.emplace_back(name, embedded_kernels().at("starters/" + name));
  }
  return files;
}

NewFiles files_for_shader(const InitArguments& arguments, const Tool& tool) {
  Kernel kernel{.source = arguments.shader, .is_users = true, .entry = arguments.entry};
  for (const std::string& define : arguments.defines) {
    const size_t equals = std::min(define.find('='), define.size());
    kernel.defines[define.substr(0, equals)] =
        equals < define.size() ? define.substr(equals + 1) : "1";
  }
  const ShaderInterface shader = tool.reflect_shader(kernel);
  const std::string file = printable(std::filesystem::path(arguments.shader).filename().string());
  const std::string name = file.substr(0, file.find('.', 1));
  kernel.source = private_path(arguments.shader, arguments.folder.empty() ? "." : arguments.folder);
  return {{name + ".json", starter_config(name, kernel, shader)}};
}

ExitCode init(const InitArguments& arguments, const Tool& tool) {
  if (arguments.folder == "-") throw InputError("-o: init writes files, so it needs a folder");
  const NewFiles files = arguments.shader.empty() ? starter_files(arguments.name, tool.catalogue)
                                                  : files_for_shader(arguments, tool);
  const std::filesystem::path folder = arguments.folder;
  prepare_folder(folder.empty() ? "." : folder);
  for (const auto& [name, text] : files) {
    if (std::error_code ignored; exists(symlink_status(folder / name, ignored))) {
      throw InputError("{} exists already, so nothing was written; -o names another folder",
                       (folder / name).string());
    }
  }
  for (const auto& [name, text] : files)
    fmt::print("wrote {}\n", printable(write_new_file(folder / name, text).string()));
  fmt::print("Next: {}gpubench run {}\n",
             arguments.shader.empty() ? "" : "fill in what it marks, and then ",
             printable((folder / files.back().first).string()));
  return ExitCode::kDone;
}

}  // namespace

Action declare_init(CLI::App& command, const Tool& tool) {
  auto arguments = std::make_shared<InitArguments>();
  CLI::Option* name = command.add_option(
      "NAME", arguments->name, "A primitive, as `gpubench list` names it, or a shipped config");
  CLI::Option* shader = command
                            .add_option("--from", arguments->shader,
                                        "Write a config for this GLSL or SPIR-V file instead")
                            ->check(CLI::ExistingFile)
                            ->excludes(name);
  command.add_option("--entry", arguments->entry, "Its entry point (default: the first)")
      ->needs(shader);
  command.add_option("-D,--define", arguments->defines, "NAME=VALUE: a macro that it needs")
      ->allow_extra_args(false)
      ->needs(shader);
  command.add_option("-o,--output", arguments->folder,
                     "The folder to write into (default: this one)");
  return [arguments, &tool] { return init(*arguments, tool); };
}

}  // namespace gpubench
