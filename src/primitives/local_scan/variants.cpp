#include <bit>

#include "primitives/local_scan/problem.hpp"
#include "support/numeric.hpp"

namespace gpubench {
namespace {

void plan_repeats(const LocalScanProblem& problem, Planner& planner, uint64_t loops_per_scan) {
  plan_fold(planner, problem.fold);
  // Three components take the room of four.
  const uint64_t column_bytes = std::bit_ceil(problem.rows) * problem.fold.bytes();
  if (planner.group_size(problem.group_size, 0, column_bytes) != problem.group_size ||
      problem.span > problem.group_size) {
    throw Unsupported("the device cannot run this scan in groups of {}", problem.group_size);
  }
  planner.tile_edges(problem.group_size);
  planner.require_loop(uint64_t{problem.repeats} * (problem.columns * loops_per_scan + 1));
  planner.define("COLUMN", glsl_type(problem.fold.type, problem.rows));
  planner.define("COLUMNS", problem.columns);
  planner.define("ROWS", problem.rows);
  planner.define("SPAN", problem.span);
  planner.define("GROUP_SCOPE", static_cast<uint64_t>(problem.scope == Scope::kGroup));
  planner.define("EXCLUSIVE", static_cast<uint64_t>(problem.mode == Mode::kExclusive));
  planner.dispatch({.label = "scans",
                    .source = "local_scan/repeat.comp",
                    .groups = divide_up(problem.size, problem.group_size),
                    .arguments = {{"source", LocalScanProblem::kSource},
                                  {"target", LocalScanProblem::kTarget},
                                  {"mask", LocalScanProblem::kMask},
                                  {"size", problem.size},
                                  {"repeats", uint64_t{problem.repeats}},
                                  {"zero", uint64_t{0}}}});
}

constexpr uint64_t kDoublingLoops = 16;

void plan_builtin(const LocalScanProblem& problem, Planner& planner) {
  planner.require_subgroups();
  plan_repeats(problem, planner, kDoublingLoops);
}

void plan_shuffle(const LocalScanProblem& problem, Planner& planner) {
  planner.require_subgroups();
  planner.define("SHUFFLE", 1);
  plan_repeats(problem, planner, kDoublingLoops + 2 * uint64_t{planner.lanes()});
}

void plan_shared(const LocalScanProblem& problem, Planner& planner) {
  plan_repeats(problem, planner, kDoublingLoops);
}

}  // namespace

std::vector<Variant> local_scan_variants() {
  return {
      {.name = "builtin",
       .help = "the subgroup arithmetic instructions",
       .options = {&kMaxGroupsX},
       .plan = planned_by(plan_builtin)},
      {.name = "shuffle",
       .help = "doubling strides with shuffles, or a walk over scattered lanes",
       .options = {&kMaxGroupsX},
       .plan = planned_by(plan_shuffle)},
      {.name = "shared",
       .help = "doubling strides in shared memory",
       .options = {&kMaxGroupsX},
       .plan = planned_by(plan_shared)},
  };
}

}  // namespace gpubench
