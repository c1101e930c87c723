// A variant made of a user's own kernels. docs/custom-kernels.md states their contract.
#pragma once

#include <filesystem>

#include "custom/formula.hpp"
#include "model/primitive.hpp"

namespace gpubench {

// Scratch starts well above the ports, so that a primitive can gain one and break no shader.
inline constexpr uint32_t kFirstScratchBinding = 8;
inline constexpr size_t kMostScratch = kMostBindings - kFirstScratchBinding;

struct BufferName {
  std::string name;
  std::string origin;  // "FILE: PATH", for messages

  bool operator==(const BufferName& other) const { return name == other.name; }
};

struct CustomPass {
  std::string label;
  std::filesystem::path kernel;
  std::string entry;
  Defines defines;
  std::optional<Formula> groups;  // unless it is indirect
  std::optional<Formula> groups_y;
  std::optional<BufferName> indirect;
  std::vector<Formula> push;  // in place of the contract's push constants

  bool operator==(const CustomPass&) const = default;
};

struct CustomPasses {
  std::vector<std::string> options;  // "defines.NAME" and "constants.ID", which can be swept
  std::vector<std::pair<std::string, Formula>> scratch;  // names and bytes
  std::vector<BufferName> zeroed;                        // at the start of every run
  std::vector<CustomPass> passes;

  bool operator==(const CustomPasses&) const = default;
};

// Throws InputError for a formula that names something unknown.
Variant custom_variant(std::string name, CustomPasses passes, const Primitive& primitive);

}  // namespace gpubench
