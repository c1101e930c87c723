#pragma once

#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "execute/device.hpp"
#include "model/primitive.hpp"

namespace gpubench {

// What a program brings to the command line that they all share.
struct Tool {
  std::string_view name;
  std::string_view summary;
  const Catalogue& catalogue;
  std::function<std::unique_ptr<Backend>()>
      open_backend;  // only commands that need a device call it
  std::function<std::vector<uint32_t>(const Kernel&)> compile_kernel;  // to SPIR-V
  std::function<ShaderInterface(const Kernel&)> reflect_shader;        // with no device
  // Set for a peer, which only runs configs, with these variants in place of those that they name.
  std::function<std::vector<Variant>(const Primitive&)> peer_variants;
  std::vector<std::string> arguments;  // those after the program's name; run_command_line sets them
};

// Returns the exit code.
int run_command_line(Tool tool, int argc, char** argv);

}  // namespace gpubench
