// The names that a user's variant can use: numbers in its formulas, and buffers.
#pragma once

#include "custom/custom_passes.hpp"
#include "model/problem.hpp"
#include "support/text.hpp"

namespace gpubench {

// `variables`, and those of the macros that are numbers.
Variables with_macros(Variables variables, const Defines& macros);
Variables variables_of(const Contract& contract);

inline bool is_run_number(const Formula& formula) { return same_name(formula.text, "run"); }

class BufferScope {
 public:
  struct Entry : NamedBuffer {
    const Port* port = nullptr;  // null for scratch
  };
  using PortTest = bool (*)(const Port&);

  // The ports must outlive it.
  explicit BufferScope(std::span<const Port> ports);

  void add_scratch(const std::string& name, uint64_t bytes, Planner& planner);

  [[nodiscard]] const Entry* find(std::string_view name) const;
  // Among the scratch, and the ports that pass the test. Throws InputError with their names.
  [[nodiscard]] const Entry& require(const BufferName& wanted, PortTest allows) const;
  [[nodiscard]] std::vector<NamedBuffer> all() const { return {entries_.begin(), entries_.end()}; }

 private:
  std::vector<Entry> entries_;
  uint32_t next_binding_ = kFirstScratchBinding;
};

inline bool is_any_port(const Port& /*port*/) { return true; }
inline bool is_buffer_port(const Port& port) { return !port.image; }
inline bool is_output_buffer(const Port& port) { return port.role == Role::kOutput && !port.image; }

}  // namespace gpubench
