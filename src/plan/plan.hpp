// A plan says what one run of a variant does. It is plain data, and names no graphics API.
#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <variant>
#include <vector>

#include "plan/settings.hpp"

namespace gpubench {

// The problem's ports come first, in order, and the plan's scratch buffers follow.
enum class BufferId : uint8_t {};

inline constexpr uint32_t kMostPasses =
    64;  // of a user's variant, besides those that its operations add
inline constexpr uint32_t kMostConstantWords = 32;  // that every device can push

using Defines = std::map<std::string, std::string>;

inline std::string macro_flag(bool set) { return set ? "1" : "0"; }

// A member of a built-in kernel's push constants: a 64-bit address, or a 32-bit number.
struct ArgumentType {
  std::string name;
  bool is_address = false;

  auto operator<=>(const ArgumentType&) const = default;
};

struct Kernel {
  std::string source;  // its path within kernels/, or a user's GLSL or SPIR-V file
  bool is_users = false;
  std::string entry = "main";
  Defines defines;
  std::vector<ArgumentType> arguments;
  std::map<uint32_t, double> specialization;
  uint32_t subgroup_size = 0;  // 0 if it uses no subgroup operations

  auto operator<=>(const Kernel&) const = default;
};

struct Sizes {
  uint64_t count = 0;  // of the inputs
  uint64_t segments = 0;
  uint64_t capacity = 0;  // of the output
};

// Stands for one of the sizes that are given when the plan is recorded.
enum class GivenSize : uint8_t { kCount, kSegments };

// A number of groups that follows those sizes: the work, divided by `per_group` and rounded up.
struct GroupCount {
  uint64_t fixed = 0;
  uint64_t per_input = 0;
  uint64_t per_segment = 0;
  uint64_t per_group = 1;
  uint64_t most = UINT64_MAX;
  bool overlap = false;      // the same groups do both kinds of work, so only the greater counts
  uint32_t most_in_row = 1;  // the planner sets it; further groups go into further rows

  // At least one, since even an empty input has an output.
  [[nodiscard]] uint64_t at(const Sizes& sizes) const;
};

// For a user's kernel: the number of earlier runs of the plan, like an engine's frame counter.
struct RunNumber {};

// The kernel sees it as args.NAME. No struct is matched by hand: the declaration is generated.
struct Argument {
  std::string name;
  std::variant<BufferId, uint64_t, GivenSize, GroupCount, RunNumber> value;
  uint64_t offset = 0;  // in bytes, into a buffer
};

struct Grid {
  uint32_t x = 1;
  uint32_t y = 1;
  uint32_t z = 1;
};

struct ShaderSupply;

// A barrier separates each pass from the one before.
struct Pass {
  std::string label;
  Kernel kernel;
  std::vector<Argument> arguments;
  std::shared_ptr<const ShaderSupply> supply;  // for a user's kernel
  // A buffer holds the arguments of an indirect dispatch.
  std::variant<Grid, GroupCount, BufferId> groups;
};

struct Scratch {
  std::string name;
  uint64_t bytes = 0;
  bool holds_state = false;  // from one run to the next, which starts from zero
};

// A last step on the host, which turns the contents of `source` into those of `target`.
struct HostFinish {
  BufferId source{};
  BufferId target{};
  std::function<std::vector<std::byte>(std::span<const std::byte>)> fold;
};

// The sizes that a user's kernel says it can handle.
struct SizeLimits {
  uint64_t multiple = 1;
  uint64_t largest = UINT64_MAX;
  uint64_t padding = 1;  // it reads and writes up to the next multiple of so many elements
};

struct Plan {
  std::vector<Scratch> scratch;
  std::vector<Pass> passes;
  // Run once, before the first run, on scratch that holds garbage. A plan without it expects
  // scratch that starts as zero.
  std::vector<Pass> reset;
  Sizes most;  // that it may be recorded with
  // Untimed, before each checked run: lets a peer have its input in the form that it prefers.
  std::vector<Pass> preparation;
  std::optional<HostFinish> host_finish;
  SizeLimits limits;
  Settings options;              // as given, or as chosen for this device
  std::vector<uint64_t> edges;   // the sizes at which the plan's shape changes, for `verify`
  std::vector<uint64_t> depths;  // sizes that take a loop or a level through several strides
  uint64_t tile = 0;             // inputs that a group takes, or 0
};

}  // namespace gpubench
