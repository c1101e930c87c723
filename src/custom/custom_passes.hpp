// A variant made of a user's own kernels, as its config describes it. docs/custom-kernels.md states
// their contract.
#pragma once

#include <array>
#include <filesystem>

#include "custom/formula.hpp"
#include "ops/description.hpp"

namespace gpubench {

// Scratch starts well above the ports, so that a primitive can gain one and break no shader.
inline constexpr uint32_t kFirstScratchBinding = 8;
inline constexpr size_t kMostScratch = 32;
inline constexpr size_t kMostZeroed = 8;
// Each brings passes and scratch of its own.
inline constexpr int kMostOperations = 16;
inline constexpr uint64_t kLargestFormula = uint64_t{1} << 50;

struct BufferName {
  std::string name;
  std::string origin;  // "FILE: PATH", for messages

  bool operator==(const BufferName& other) const { return name == other.name; }
};

inline constexpr std::array<std::string_view, 3> kGroupKeys{"groups", "groups_y", "groups_z"};

struct ShaderPass {
  std::filesystem::path kernel;
  std::string entry = "main";
  Defines defines;
  std::array<std::optional<Formula>, 3> groups;  // by kGroupKeys; the first unless it is indirect
  std::optional<BufferName> indirect;
  std::vector<Formula> push;  // in place of the contract's push constants
  std::map<std::string, std::vector<BufferName>> bind;
  std::map<std::string, std::vector<Formula>> uniforms;

  bool operator==(const ShaderPass&) const = default;
};

// One of the library's operations, on the user's buffers. Each map is by the config's keys.
struct OperationPass {
  Operation operation = Operation::kScan;
  Settings settings;
  std::map<std::string, BufferName, std::less<>> buffers;
  std::map<std::string, Formula, std::less<>> sizes;

  bool operator==(const OperationPass&) const = default;
};

struct CustomPass {
  std::string label;
  std::variant<ShaderPass, OperationPass> work;

  bool operator==(const CustomPass&) const = default;

  [[nodiscard]] const ShaderPass* shader() const { return std::get_if<ShaderPass>(&work); }
};

inline constexpr std::array<std::string_view, 3> kLimitKeys{"size_multiple", "largest_size",
                                                            "padding"};

struct CustomPasses {
  std::vector<std::string> options;  // "defines.NAME" and "constants.ID", which can be swept
  std::vector<std::pair<std::string, Formula>> scratch;  // names and bytes
  std::vector<BufferName> zeroed;                        // at the start of every run
  std::array<std::optional<Formula>, 3> limits;          // by kLimitKeys
  std::vector<CustomPass> passes;

  bool operator==(const CustomPasses&) const = default;
};

}  // namespace gpubench
