#include "cli/app.hpp"
#include "gpu/backend.hpp"
#include "primitives/catalogue.hpp"

int main(int argc, char** argv) {
  return gpubench::run_command_line(
      {.name = "gpubench",
       .summary = "Checks and times GPU expansion, append, scan and reduction kernels",
       .catalogue = gpubench::catalogue(),
       .open_backend = gpubench::open_vulkan},
      argc, argv);
}
