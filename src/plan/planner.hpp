#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "plan/device_info.hpp"
#include "plan/plan.hpp"

namespace gpubench {

struct PassSpec {
  std::string label;
  std::string source;
  Defines defines;
  std::variant<uint64_t, GroupCount> groups = uint64_t{1};
  std::optional<BufferId> indirect;
  std::vector<Argument> arguments;
  bool prepares = false;  // see Plan::preparation
};

// Builds a plan within a device's limits. Whatever the device cannot do throws Unsupported.
class Planner {
 public:
  Planner(const DeviceInfo& device, Settings given, size_t port_count);

  [[nodiscard]] const DeviceInfo& device() const { return device_; }
  [[nodiscard]] const Settings& given() const { return given_; }

  // The user's value or else `preferred`; the plan records which was used.
  template <class T>
  T option(const Key<T>& key, std::type_identity_t<T> preferred) {
    T value = given_.find(key).value_or(preferred);
    plan_.options.set(key, value);
    return value;
  }

  // Kernels are compiled without subgroup operations unless one of these is called first.
  void prefer_subgroups();
  void require_subgroups();
  [[nodiscard]] uint32_t lanes() const { return lanes_; }
  [[nodiscard]] uint32_t threads() const { return group_size_; }  // in a group

  [[nodiscard]] uint32_t most_threads() const;  // that a group may have

  // Settles the group size of every later pass, lowering `preferred` until the device can run it.
  // The shared memory is an upper bound: so many bytes for each thread, and for each subgroup.
  uint32_t group_size(uint32_t preferred, uint64_t shared_per_thread = 0,
                      uint64_t shared_per_subgroup = 0);

  void require(Feature feature) const;
  // `steps` bounds the loop steps of any one subgroup, summed over all its loops.
  void require_loop(uint64_t steps) const;

  // A macro for every later pass.
  void define(const std::string& name, std::string_view value);
  void define(const std::string& name, uint64_t value);

  // The sizes that the passes' groups and scratch must suffice for.
  void allow_sizes(const Sizes& most) { plan_.most = most; }

  BufferId scratch(std::string name, uint64_t bytes);
  // Scratch that one run leaves ready for the next. reset_state must follow the last of these.
  BufferId state(std::string name, uint64_t bytes);
  void reset_state();

  void dispatch(PassSpec pass);
  // A pass that zeroes these buffers, of so many bytes.
  void zero(std::span<const std::pair<BufferId, uint64_t>> buffers);
  // A pass that brings its own arguments and grid. It gains the macros and the subgroup size.
  void add(Pass pass, bool prepares = false);
  // Appends the passes that `plan_part` plans, with none of this plan's macros or options, for the
  // sizes that it allows. Their state must start as zero, as scratch does in a plan with no reset.
  void include(const std::string& label, const std::function<void(Planner&)>& plan_part);
  void limit_sizes(const SizeLimits& limits) { plan_.limits = limits; }
  void finish_on_host(HostFinish finish) { plan_.host_finish = std::move(finish); }

  // Says that a group takes `size` inputs, so that `verify` tries sizes around each boundary.
  void tile_edges(uint64_t size);
  void edge(uint64_t size) { plan_.edges.push_back(size); }
  void depth(uint64_t size) { plan_.depths.push_back(size); }

  [[nodiscard]] Plan finish() && { return std::move(plan_); }

 private:
  [[nodiscard]] Pass pass_of(PassSpec spec) const;
  [[nodiscard]] Pass zeroing(std::span<const std::pair<BufferId, uint64_t>> buffers) const;

  const DeviceInfo& device_;
  Settings given_;
  size_t port_count_;
  Plan plan_;
  Defines defines_;
  uint32_t lanes_ = 1;
  uint32_t group_size_ = 0;
};

}  // namespace gpubench
