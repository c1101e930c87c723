#include "cli/app.hpp"
#include "gpu/backend.hpp"
#include "gpu/compiler.hpp"
#include "gpu/reflection.hpp"
#include "primitives/catalogue.hpp"

int main(int argc, char** argv) {
  return gpubench::run_command_line(
      {.name = "gpubench",
       .summary = "Checks and times GPU kernels: prefix sums, reductions, sorts, compaction, "
                  "expansion and your own",
       .catalogue = gpubench::catalogue(),
       .open_backend = gpubench::open_vulkan,
       .compile_kernel =
           [](const gpubench::Kernel& kernel) { return compile_kernel(kernel, std::nullopt); },
       .reflect_shader = gpubench::inspect_file},
      argc, argv);
}
