#include "cli/app.hpp"
#include "peer/backend.hpp"
#include "peer/variants.hpp"
#include "primitives/catalogue.hpp"

int main(int argc, char** argv) {
  return gpubench::run_command_line({.name = "gpubench-cub",
                                     .summary = "Runs gpubench's configs with NVIDIA's CUB",
                                     .catalogue = gpubench::catalogue(),
                                     .open_backend = gpubench::open_cuda,
                                     .peer_variants = gpubench::cub_variants},
                                    argc, argv);
}
