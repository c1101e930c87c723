#include <bit>

#include "base/numeric.hpp"
#include "primitives/local_scan/problem.hpp"

namespace gpubench {
namespace {

void plan_repeats(const ProblemShape& shape, Planner& planner, uint64_t loops_per_scan) {
  LocalScan scan(planner.given(), planner.device());
  // A trial is smaller than the settings say.
  scan.size = shape.items;
  scan.repeats = static_cast<uint32_t>(shape.operations.value_or(scan.repeats));
  plan_fold(planner, scan.fold);
  // Three components take the room of four.
  const uint64_t column_bytes = std::bit_ceil(scan.rows) * scan.fold.bytes();
  if (planner.group_size(scan.group_size, 0, column_bytes) != scan.group_size ||
      scan.span > scan.group_size) {
    throw Unsupported("the device cannot run this scan in groups of {}", scan.group_size);
  }
  planner.tile_edges(scan.group_size);
  planner.require_loop(uint64_t{scan.repeats} * (scan.columns * loops_per_scan + 1));
  planner.define("COLUMN", glsl_type(scan.fold.type, scan.rows));
  planner.define("COLUMNS", scan.columns);
  planner.define("ROWS", scan.rows);
  planner.define("SPAN", scan.span);
  planner.define("GROUP_SCOPE", static_cast<uint64_t>(scan.scope == Scope::kGroup));
  planner.define("EXCLUSIVE", static_cast<uint64_t>(scan.mode == Mode::kExclusive));
  planner.dispatch({.label = "scans",
                    .source = "local_scan/repeat.comp",
                    .groups = divide_up(scan.size, scan.group_size),
                    .arguments = {{"source", LocalScan::kSource},
                                  {"target", LocalScan::kTarget},
                                  {"mask", LocalScan::kMask},
                                  {"size", scan.size},
                                  {"repeats", uint64_t{scan.repeats}},
                                  {"zero", uint64_t{0}}}});
}

constexpr uint64_t kDoublingLoops = 16;

void plan_builtin(const ProblemShape& shape, Planner& planner) {
  planner.require_subgroups();
  plan_repeats(shape, planner, kDoublingLoops);
}

void plan_shuffle(const ProblemShape& shape, Planner& planner) {
  planner.require_subgroups();
  planner.define("SHUFFLE", 1);
  plan_repeats(shape, planner, kDoublingLoops + 2 * uint64_t{planner.lanes()});
}

void plan_shared(const ProblemShape& shape, Planner& planner) {
  plan_repeats(shape, planner, kDoublingLoops);
}

}  // namespace

std::vector<Variant> local_scan_variants() {
  return {
      {.name = "builtin",
       .help = "the subgroup arithmetic instructions",
       .options = {&kMaxGroupsX},
       .plan = plan_builtin},
      {.name = "shuffle",
       .help = "doubling strides with shuffles, or a walk over scattered lanes",
       .options = {&kMaxGroupsX},
       .plan = plan_shuffle},
      {.name = "shared",
       .help = "doubling strides in shared memory",
       .options = {&kMaxGroupsX},
       .plan = plan_shared},
  };
}

}  // namespace gpubench
