#include <algorithm>

#include "base/numeric.hpp"
#include "ops/reduce.hpp"
#include "ops/tuning.hpp"
#include "primitives/folds/running.hpp"
#include "primitives/reduce/problem.hpp"

namespace gpubench {
namespace {

enum class Finish : uint8_t { kGpu, kHost };
const Key<Finish> kFinish{{
    .name = "finish",
    .help = "where the groups' partials are folded",
    .domain = Choice{{"gpu", "host"}},
}};

std::vector<std::byte> fold_on_host(Fold fold, std::span<const std::byte> partials) {
  return visit_fold(fold, [&]<class T, Op op>() {
    Running<T, op> total;
    for (const T partial : view_as<T>(partials)) total.add(partial);
    std::vector<std::byte> bytes(sizeof(T));
    view_as<T>(std::span(bytes)).front() = total.value();
    return bytes;
  });
}

void plan_tree(const ProblemShape& shape, Planner& planner) {
  plan_fold(planner, shape.operation.fold);
  const uint32_t group_size = planner.group_size(256, shape.operation.fold.bytes());
  planner.tile_edges(group_size);
  planner.edge(uint64_t{group_size} * group_size);
  const Description& op = shape.operation;
  const uint64_t groups = striding_groups(op, planner, group_size, 1, 1024).at(op.most);
  const bool on_host = planner.option(kFinish, Finish::kGpu) == Finish::kHost;
  Description first = op;
  if (groups > 1 || on_host)
    first.buffers.target = planner.scratch("partials", groups * op.fold.bytes());
  const BufferId partials = first.buffers.target;
  planner.dispatch({.label = "reduce",
                    .source = "reduce/tree.comp",
                    .groups = groups,
                    .arguments = plan_operands(first, planner)});
  if (on_host) {
    planner.finish_on_host({partials, op.buffers.target, std::bind_front(fold_on_host, op.fold)});
  } else if (groups > 1) {
    planner.dispatch(
        {.label = "fold partials",
         .source = "reduce/tree.comp",
         .defines = {{"COUNT_ON_DEVICE", "0"}},
         .arguments = {{"source", partials}, {"target", op.buffers.target}, {"size", groups}}});
  }
}

void require_atomic(const Planner& planner, Fold fold) {
  const bool adds = fold.op == Op::kAdd;
  if (fold.is_float() && fold.orders()) planner.require(infinities_of(fold));
  if (fold.type == ElementType::kU64) planner.require(Feature::kInt64Atomics);
  if (fold.type == ElementType::kF32) {
    planner.require(adds ? Feature::kFloat32AtomicAdd : Feature::kFloat32AtomicMinMax);
  }
  if (fold.type == ElementType::kF64) {
    planner.require(adds ? Feature::kFloat64AtomicAdd : Feature::kFloat64AtomicMinMax);
  }
}

void plan_atomics(const ProblemShape& shape, Planner& planner, const std::string& function) {
  plan_fold(planner, shape.operation.fold);
  require_atomic(planner, shape.operation.fold);
  const uint32_t group_size = planner.group_size(256, 0, shape.operation.fold.bytes());
  planner.tile_edges(group_size);
  const auto arguments = plan_operands(shape.operation, planner);
  planner.dispatch({.label = "start",
                    .source = "reduce/atomic.comp",
                    .defines = {{"START", "1"}},
                    .arguments = arguments});
  planner.dispatch({.label = "reduce",
                    .source = "reduce/atomic.comp",
                    .defines = {{"APPLY", function}},
                    .groups = GroupCount{.per_input = 1, .per_group = group_size},
                    .arguments = arguments});
}

void plan_thread_atomics(const ProblemShape& shape, Planner& planner) {
  plan_atomics(shape, planner, "fold_thread_atomic");
}

void plan_subgroup_atomics(const ProblemShape& shape, Planner& planner) {
  planner.prefer_subgroups();
  plan_atomics(shape, planner, "fold_subgroup_atomic");
}

void plan_group_atomics(const ProblemShape& shape, Planner& planner) {
  planner.prefer_subgroups();
  plan_atomics(shape, planner, "fold_group_atomic");
}

SkipReason no_atomic_multiply(const Settings& settings) {
  return settings.get(kOp) == Op::kMul ? SkipReason("there is no atomic mul") : std::nullopt;
}

}  // namespace

std::vector<Variant> reduce_variants() {
  return {
      {.name = "tree",
       .help = "striding threads, a halving tree in shared memory, then a fold of the partials",
       .options = {&kGroupSize, &kMaxGroups, &kFinish, &kMaxGroupsX},
       .plan = plan_tree},
      {.name = "naive-atomic",
       .help = "an atomic for each thread",
       .options = {&kGroupSize, &kMaxGroupsX},
       .skip_reason = no_atomic_multiply,
       .plan = plan_thread_atomics},
      {.name = "subgroup-atomic",
       .help = "an atomic for each subgroup",
       .options = {&kGroupSize, &kSubgroups, &kSubgroupSize, &kMaxGroupsX},
       .skip_reason = no_atomic_multiply,
       .plan = plan_subgroup_atomics},
      {.name = "group-atomic",
       .help = "an atomic for each group",
       .options = {&kGroupSize, &kSubgroups, &kSubgroupSize, &kMaxGroupsX},
       .skip_reason = no_atomic_multiply,
       .plan = plan_group_atomics},
      tuned_variant(Operation::kReduce, "single-pass",
                    "wide loads in one dispatch; floats are bit-identical on every run"),
  };
}

}  // namespace gpubench
