#pragma once

#include <string>

#include "cli/commands.hpp"
#include "config/config.hpp"
#include "results/result.hpp"

namespace gpubench {

using IdTest = std::function<bool(const std::string& id)>;

// --filter and --exclude
class CaseFilter {
 public:
  void declare(CLI::App& command);

  // Throws InputError if an expression is bad, or no case is left.
  void apply(Config& config) const;
  void apply(std::span<RunResult> runs) const;

 private:
  void keep(const std::function<void(const IdTest&)>& keep_cases) const;

  std::string wanted_;
  std::string unwanted_;
};

}  // namespace gpubench
