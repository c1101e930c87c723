#include "plan/planner.hpp"

#include <algorithm>
#include <bit>

#include "base/amounts.hpp"
#include "base/numeric.hpp"
#include "plan/options.hpp"
#include "plan/recording.hpp"

namespace gpubench {
namespace {

// Room for the few single words of shared memory that kernels declare.
constexpr uint64_t kSharedAllowance = 128;

bool names_a_buffer(const Argument& argument) {
  return std::holds_alternative<BufferId>(argument.value);
}

}  // namespace

Planner::Planner(const DeviceInfo& device, Settings given, size_t port_count)
    : device_(device), given_(std::move(given)), port_count_(port_count) {
  define("GB_SUBGROUPS", 0);
}

void Planner::prefer_subgroups() {
  if (option(kSubgroups, device_.features.contains(Feature::kSubgroups))) require_subgroups();
}

void Planner::require_subgroups() {
  require(Feature::kSubgroups);
  const DeviceLimits& limits = device_.limits;
  lanes_ = option(kSubgroupSize, device_.identity.subgroup_size);
  if (lanes_ < limits.least_subgroup_size || lanes_ > limits.most_subgroup_size) {
    throw Unsupported("the device cannot run subgroups of {} lanes", lanes_);
  }
  define("GB_SUBGROUPS", 1);
  define("GB_LANES", lanes_);
}

uint32_t Planner::most_threads() const {
  const DeviceLimits& limits = device_.limits;
  uint64_t most = limits.group_size;
  if (lanes_ > 1 && limits.can_pin_subgroups())
    most = std::min(most, uint64_t{limits.pinned_subgroups_per_group} * lanes_);
  return static_cast<uint32_t>(std::bit_floor(most));
}

uint32_t Planner::group_size(uint32_t preferred, uint64_t shared_per_thread,
                             uint64_t shared_per_subgroup) {
  const DeviceLimits& limits = device_.limits;
  const uint32_t most = most_threads();
  const auto shared_bytes = [&](uint32_t size) {
    return size * shared_per_thread + size / lanes_ * shared_per_subgroup + kSharedAllowance;
  };
  const auto least = static_cast<uint32_t>(std::get<Whole>(kGroupSize.domain).least);
  uint32_t size = std::max(std::min(preferred, most), lanes_);
  while (size > std::max(least, lanes_) && shared_bytes(size) > limits.shared_bytes) size /= 2;

  group_size_ = option(kGroupSize, size);
  if (group_size_ > most) {
    throw Unsupported("groups of {} threads are over the device's limit of {}", group_size_, most);
  }
  if (group_size_ < lanes_) {
    throw Unsupported("a group of {} threads is less than a subgroup of {}", group_size_, lanes_);
  }
  if (shared_bytes(group_size_) > limits.shared_bytes) {
    throw Unsupported("needs {} of shared memory, and the device has {}",
                      bytes_text(shared_bytes(group_size_)), bytes_text(limits.shared_bytes));
  }
  define("GROUP_SIZE", group_size_);
  return group_size_;
}

void Planner::require(Feature feature) const {
  if (!device_.features.contains(feature)) {
    throw Unsupported("the device lacks {}", name_of(feature));
  }
}

void Planner::require_loop(uint64_t steps) const {
  const auto limit = device_.limits.loop_steps;
  if (limit && steps > *limit) {
    throw Unsupported("the driver silently ends loops after {} steps, and this input may need more",
                      count_text(*limit));
  }
}

void Planner::define(const std::string& name, std::string_view value) { defines_[name] = value; }

void Planner::define(const std::string& name, uint64_t value) {
  defines_[name] = std::to_string(value);
}

BufferId Planner::scratch(std::string name, uint64_t bytes) {
  plan_.scratch.push_back({std::move(name), bytes});
  return static_cast<BufferId>(port_count_ + plan_.scratch.size() - 1);
}

BufferId Planner::state(std::string name, uint64_t bytes) {
  const BufferId id = scratch(std::move(name), bytes);
  plan_.scratch.back().holds_state = true;
  return id;
}

void Planner::reset_state() {
  std::vector<std::pair<BufferId, uint64_t>> buffers;
  for (size_t index = 0; index < plan_.scratch.size(); ++index) {
    const Scratch& each = plan_.scratch[index];
    if (each.holds_state)
      buffers.emplace_back(static_cast<BufferId>(port_count_ + index), each.bytes);
  }
  if (!buffers.empty()) plan_.reset = {zeroing(buffers)};
}

// It takes none of the plan's macros, so that few kernels serve all plans.
Pass Planner::zeroing(std::span<const std::pair<BufferId, uint64_t>> buffers) const {
  constexpr uint64_t kThreads = 128;
  PassSpec spec{.label = "zero",
                .source = "clear/buffers.comp",
                .defines = {{"GROUP_SIZE", std::to_string(kThreads)}, {"GB_SUBGROUPS", "0"}}};
  uint64_t most_bytes = 0;
  for (const auto& [id, bytes] : buffers) {
    const std::string target = fmt::format("target{}", spec.arguments.size());
    const std::string words = fmt::format("words{}", spec.arguments.size());
    spec.arguments.insert(spec.arguments.end(), {{target, id}, {words, bytes / kWordBytes}});
    spec.defines["ZERO_ALL"] += fmt::format("zero(args.{}, args.{}); ", target, words);
    most_bytes = std::max(most_bytes, bytes);
  }
  spec.groups = divide_up(most_bytes, kThreads * kQuadBytes);
  return pass_of(std::move(spec));
}

void Planner::zero(std::span<const std::pair<BufferId, uint64_t>> buffers) {
  plan_.passes.push_back(zeroing(buffers));
}

Pass Planner::pass_of(PassSpec spec) const {
  const auto* fixed = std::get_if<uint64_t>(&spec.groups);
  GroupCount groups = fixed != nullptr ? GroupCount{*fixed} : std::get<GroupCount>(spec.groups);
  const DeviceLimits& limits = device_.limits;
  groups.most_in_row = std::min(limits.groups_x, given_.find(kMaxGroupsX).value_or(~0U));
  if (divide_up(groups.at(plan_.most), groups.most_in_row) > limits.groups_y) {
    throw Unsupported("{} groups do not fit in one dispatch", count_text(groups.at(plan_.most)));
  }
  spec.arguments.push_back({"group_count", groups});
  // With the addresses first, none needs padding.
  std::ranges::stable_partition(spec.arguments, names_a_buffer);

  Pass pass{.label = std::move(spec.label),
            .kernel = {.source = std::move(spec.source), .defines = std::move(spec.defines)},
            .arguments = std::move(spec.arguments),
            .groups = groups};
  for (const Argument& argument : pass.arguments)
    pass.kernel.arguments.push_back({argument.name, names_a_buffer(argument)});
  if (spec.indirect) pass.groups = *spec.indirect;
  return pass;
}

void Planner::dispatch(PassSpec pass) {
  const bool prepares = pass.prepares;
  add(pass_of(std::move(pass)), prepares);
}

void Planner::add(Pass pass, bool prepares) {
  pass.kernel.defines.insert(defines_.begin(), defines_.end());
  pass.kernel.subgroup_size = lanes_ > 1 ? lanes_ : 0;
  (prepares ? plan_.preparation : plan_.passes).push_back(std::move(pass));
}

void Planner::include(const std::string& label, const std::function<void(Planner&)>& plan_part) {
  Planner inner(device_, {}, port_count_ + plan_.scratch.size());
  plan_part(inner);
  Plan& part = inner.plan_;
  std::ranges::move(part.scratch, std::back_inserter(plan_.scratch));
  for (Pass& pass : part.passes) {
    pass.label = part.passes.size() == 1 ? label : fmt::format("{}, {}", label, pass.label);
    fix_sizes(pass, part.most);
    plan_.passes.push_back(std::move(pass));
  }
}

void Planner::tile_edges(uint64_t size) {
  plan_.tile = size;
  if (lanes_ > 1) edge(lanes_);
  if (lanes_ > 1 && group_size_ > 0) edge(size / group_size_ * lanes_);
  edge(size);
  edge(size * 2);
  edge(size * (lanes_ + 2));  // more tiles than one step of a look-back sees
  if (const auto most_x = given_.find(kMaxGroupsX)) edge(size * *most_x);
}

}  // namespace gpubench
