// A plan says what one run of a variant does. It is plain data, and names no graphics API.
#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <variant>
#include <vector>

#include "model/settings.hpp"

namespace gpubench {

// The problem's ports come first, in order, and the plan's scratch buffers follow.
enum class BufferId : uint8_t {};

inline constexpr uint32_t kMostPasses = 64;
inline constexpr uint32_t kMostBindings = 16;

using Defines = std::map<std::string, std::string>;

inline std::string macro_flag(bool set) { return set ? "1" : "0"; }

// What a user's kernel may use. It is checked against this before it runs.
struct Offer {
  std::map<uint32_t, std::string> bindings;  // the storage buffers of set 0, and their names
  uint32_t constant_words = 0;

  auto operator<=>(const Offer&) const = default;
};

struct Kernel {
  std::string source;          // its path within kernels/, or a user's GLSL or SPIR-V file
  std::optional<Offer> offer;  // set for a user's file
  std::string entry = "main";
  Defines defines;
  std::map<uint32_t, uint32_t> specialization;
  uint32_t subgroup_size = 0;  // 0 if it uses no subgroup operations

  auto operator<=>(const Kernel&) const = default;
};

// Stands for the number of earlier runs of the plan, as a frame counter would in an engine.
struct RunNumber {};

// The kernel sees it as args.NAME. No struct is matched by hand: the declaration is generated.
struct Argument {
  std::string name;
  std::variant<BufferId, uint64_t, RunNumber> value;
};

struct Grid {
  uint32_t x = 1;
  uint32_t y = 1;
};

// A barrier separates each pass from the one before.
struct Pass {
  std::string label;
  Kernel kernel;
  std::vector<Argument> arguments;
  std::map<uint32_t, BufferId> bindings;
  std::variant<Grid, BufferId> groups;  // a buffer holds the arguments of an indirect dispatch
};

// Zeroed once, before the first run. Whatever else a run needs reset, its own passes reset.
struct Scratch {
  std::string name;
  uint64_t bytes = 0;
};

// A last step on the host, which turns the contents of `source` into those of `target`.
struct HostFinish {
  BufferId source{};
  BufferId target{};
  std::function<std::vector<std::byte>(std::span<const std::byte>)> fold;
};

struct Plan {
  std::vector<Scratch> scratch;
  std::vector<Pass> passes;
  // Untimed, before each checked run: lets a peer have its input in the form that it prefers.
  std::vector<Pass> preparation;
  std::optional<HostFinish> host_finish;
  Settings options;              // as given, or as chosen for this device
  std::vector<uint64_t> edges;   // the sizes at which the plan's shape changes, for `verify`
  std::vector<uint64_t> depths;  // sizes that take a loop or a level through several strides
  uint64_t tile = 0;             // inputs that a group takes, or 0
};

}  // namespace gpubench
