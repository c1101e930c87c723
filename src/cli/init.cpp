#include <filesystem>

#include "cli/commands.hpp"
#include "support/embedded.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace gpubench {
namespace {

struct InitArguments {
  std::string primitive;
  std::string folder;
};

ExitCode init(const InitArguments& arguments, const Catalogue& catalogue) {
  std::vector<std::string_view> names;
  names.reserve(catalogue.size());
  for (const Primitive& primitive : catalogue) names.push_back(primitive.name);
  const auto index = find_name(arguments.primitive, names);
  if (!index) {
    throw InputError("PRIMITIVE: found \"{}\"; expected {}", printable(arguments.primitive),
                     expected_names(arguments.primitive, names));
  }

  const auto path_of = [&](std::string_view extension) {
    return std::filesystem::path(arguments.folder) / fmt::format("{}.{}", names[*index], extension);
  };
  const std::array paths{path_of("comp"), path_of("json")};
  if (arguments.folder == "-") throw InputError("-o: init writes two files, so it needs a folder");
  prepare_folder(arguments.folder.empty() ? "." : arguments.folder);
  for (const auto& path : paths) {
    if (std::error_code ignored; exists(symlink_status(path, ignored))) {
      throw InputError("{} exists already, so nothing was written; -o names another folder",
                       path.string());
    }
  }
  for (const auto& path : paths) {
    const std::string_view text = embedded_kernels().at("starters/" + path.filename().string());
    fmt::print("wrote {}\n", printable(write_new_file(path, text).string()));
  }
  fmt::print("Next: gpubench run {}\n", printable(paths.back().string()));
  return ExitCode::kDone;
}

}  // namespace

Action declare_init(CLI::App& command, const Tool& tool) {
  auto arguments = std::make_shared<InitArguments>();
  command.add_option("PRIMITIVE", arguments->primitive, "As `gpubench list` names it")->required();
  command.add_option("-o,--output", arguments->folder,
                     "The folder to write into (default: this one)");
  return [arguments, &tool] { return init(*arguments, tool.catalogue); };
}

}  // namespace gpubench
