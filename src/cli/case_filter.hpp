#pragma once

#include <string>

#include "cli/commands.hpp"
#include "config/config.hpp"

namespace gpubench {

// --filter and --exclude
class CaseFilter {
 public:
  void declare(CLI::App& command);

  // Throws InputError if an expression is bad, or no case is left.
  void apply(Config& config) const;

 private:
  std::string wanted_;
  std::string unwanted_;
};

}  // namespace gpubench
