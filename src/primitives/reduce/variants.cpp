#include <algorithm>

#include "primitives/common/look_back.hpp"
#include "primitives/common/running.hpp"
#include "primitives/common/tuning.hpp"
#include "primitives/reduce/problem.hpp"
#include "support/numeric.hpp"

namespace gpubench {
namespace {

enum class Finish : uint8_t { kGpu, kHost };
const Key<Finish> kFinish{{
    .name = "finish",
    .help = "where the groups' partials are folded",
    .domain = Choice{{"gpu", "host"}},
}};

const Key<uint32_t> kMaxGroups{{
    .name = "max_groups",
    .help = "groups that stride over the input",
    .domain = Whole{.least = 1, .most = 1 << 20},
    .samples = wholes(1, 7),
    .tunings = wholes(64, 128, 256, 512, 1024, 2048, 8192),
}};

// At most "max_groups" groups, each taking every so many tiles in turn.
uint64_t striding_groups(Planner& planner, uint64_t size, uint64_t tile, uint64_t loops_per_tile,
                         uint32_t preferred) {
  const uint64_t tiles = std::max<uint64_t>(divide_up(size, tile), 1);
  const uint64_t most = planner.option(kMaxGroups, preferred);
  const uint64_t groups = std::min(tiles, most);
  planner.require_loop((divide_up(tiles, groups) + 2) * loops_per_tile + groups / 16);
  planner.edge(most * tile);
  return groups;
}

std::vector<std::byte> fold_on_host(Fold fold, std::span<const std::byte> partials) {
  return visit_fold(fold, [&]<class T, Op op>() {
    Running<T, op> total;
    for (const T partial : view_as<T>(partials)) total.add(partial);
    std::vector<std::byte> bytes(sizeof(T));
    view_as<T>(std::span(bytes)).front() = total.value();
    return bytes;
  });
}

void plan_tree(const ReduceProblem& problem, Planner& planner) {
  plan_fold(planner, problem.fold);
  const uint32_t group_size = planner.group_size(256, problem.fold.bytes());
  planner.tile_edges(group_size);
  planner.edge(uint64_t{group_size} * group_size);
  const uint64_t groups = striding_groups(planner, problem.input.size, group_size, 1, 1024);
  const auto fold = [&](std::string label, BufferId source, uint64_t size, BufferId target,
                        uint64_t count) {
    planner.dispatch({.label = std::move(label),
                      .source = "reduce/tree.comp",
                      .groups = count,
                      .arguments = {{"source", source}, {"target", target}, {"size", size}}});
  };

  const bool on_host = planner.option(kFinish, Finish::kGpu) == Finish::kHost;
  if (groups == 1 && !on_host) {
    fold("reduce", ReduceProblem::kSource, problem.input.size, ReduceProblem::kTarget, 1);
    return;
  }
  const BufferId partials = planner.scratch("partials", groups * problem.fold.bytes());
  fold("reduce", ReduceProblem::kSource, problem.input.size, partials, groups);
  if (on_host) {
    planner.finish_on_host(
        {partials, ReduceProblem::kTarget, std::bind_front(fold_on_host, problem.fold)});
  } else {
    fold("fold partials", partials, groups, ReduceProblem::kTarget, 1);
  }
}

void require_atomic(const Planner& planner, Fold fold) {
  const bool adds = fold.op == Op::kAdd;
  if (fold.type == ElementType::kU64) planner.require(Feature::kInt64Atomics);
  if (fold.type == ElementType::kF32) {
    planner.require(adds ? Feature::kFloat32AtomicAdd : Feature::kFloat32AtomicMinMax);
  }
  if (fold.type == ElementType::kF64) {
    planner.require(adds ? Feature::kFloat64AtomicAdd : Feature::kFloat64AtomicMinMax);
  }
}

void plan_atomics(const ReduceProblem& problem, Planner& planner, const std::string& function) {
  plan_fold(planner, problem.fold);
  require_atomic(planner, problem.fold);
  const uint32_t group_size = planner.group_size(256, 0, problem.fold.bytes());
  planner.tile_edges(group_size);
  planner.dispatch({.label = "start",
                    .source = "reduce/atomic.comp",
                    .defines = {{"START", "1"}},
                    .arguments = {{"target", ReduceProblem::kTarget}}});
  planner.dispatch({.label = "reduce",
                    .source = "reduce/atomic.comp",
                    .defines = {{"APPLY", function}},
                    .groups = divide_up(problem.input.size, group_size),
                    .arguments = {{"source", ReduceProblem::kSource},
                                  {"target", ReduceProblem::kTarget},
                                  {"size", problem.input.size}}});
}

void plan_thread_atomics(const ReduceProblem& problem, Planner& planner) {
  plan_atomics(problem, planner, "fold_thread_atomic");
}

void plan_subgroup_atomics(const ReduceProblem& problem, Planner& planner) {
  planner.prefer_subgroups();
  plan_atomics(problem, planner, "fold_subgroup_atomic");
}

void plan_group_atomics(const ReduceProblem& problem, Planner& planner) {
  planner.prefer_subgroups();
  plan_atomics(problem, planner, "fold_group_atomic");
}

Objection no_atomic_multiply(const Settings& settings) {
  return settings.get(kOp) == Op::kMul ? Objection("there is no atomic mul") : std::nullopt;
}

void plan_single_pass_reduce(const ReduceProblem& problem, Planner& planner) {
  planner.prefer_subgroups();
  plan_fold(planner, problem.fold);
  const uint64_t bytes = problem.fold.bytes();
  const TileShape tile = plan_tile(
      planner, tuned_shape(TunedKernel::kReduce, planner.device(), problem.input.size, bytes), 0,
      bytes);
  // The last group reads four partials a thread at once; wider ones leave registers for only one.
  constexpr uint64_t kMostPartials = 4;
  const uint64_t batch = bytes == kWordBytes ? kMostPartials : 1;
  // Groups that last longer leave the device idle at the end, which costs more than further reads.
  constexpr uint64_t kTilesPerGroup = 8;
  const auto partials = static_cast<uint32_t>(std::clamp(
      problem.input.size / (kTilesPerGroup * tile.size() * tile.group_size), batch, kMostPartials));
  const uint64_t groups =
      striding_groups(planner, problem.input.size, tile.size(), 2 * uint64_t{tile.items_per_thread},
                      partials * tile.group_size);
  planner.define("GATHER_BATCH", groups > tile.group_size ? batch : 1);
  // A stand-in for a late group repeats all its work.
  const uint64_t steps =
      (divide_up(problem.input.size, groups * tile.size()) + 2) * tile.items_per_thread;
  planner.require_loop(steps * (planner.given().has(kWithholdEvery) ? groups / 2 + 1 : 1));
  planner.dispatch({.label = "reduce",
                    .source = "reduce/single_pass.comp",
                    .groups = groups,
                    .arguments = with_look_back(planner, groups,
                                                {{"source", ReduceProblem::kSource},
                                                 {"target", ReduceProblem::kTarget},
                                                 {"size", problem.input.size}})});
}

}  // namespace

std::vector<Variant> reduce_variants() {
  return {
      {.name = "tree",
       .help = "striding threads, a halving tree in shared memory, then a fold of the partials",
       .options = {&kGroupSize, &kMaxGroups, &kFinish, &kMaxGroupsX},
       .plan = planned_by(plan_tree)},
      {.name = "naive-atomic",
       .help = "an atomic for each thread",
       .options = {&kGroupSize, &kMaxGroupsX},
       .objection = no_atomic_multiply,
       .plan = planned_by(plan_thread_atomics)},
      {.name = "subgroup-atomic",
       .help = "an atomic for each subgroup",
       .options = {&kGroupSize, &kSubgroups, &kSubgroupSize, &kMaxGroupsX},
       .objection = no_atomic_multiply,
       .plan = planned_by(plan_subgroup_atomics)},
      {.name = "group-atomic",
       .help = "an atomic for each group",
       .options = {&kGroupSize, &kSubgroups, &kSubgroupSize, &kMaxGroupsX},
       .objection = no_atomic_multiply,
       .plan = planned_by(plan_group_atomics)},
      {.name = "single-pass",
       .help = "wide loads in one dispatch; floats are bit-identical on every run",
       .tuned = true,
       .options = {&kGroupSize, &kItemsPerThread, &kMaxGroups, &kSubgroups, &kSubgroupSize,
                   &kShuffleScans, &kTickets, &kWithholdEvery, &kMaxGroupsX},
       .plan = planned_by(plan_single_pass_reduce)},
  };
}

}  // namespace gpubench
