#include "custom/scope.hpp"

#include "support/numbers.hpp"

namespace gpubench {

Variables with_macros(Variables variables, const Defines& macros) {
  for (const auto& [name, text] : macros) {
    if (const auto number = parse_real(text)) variables[name] = *number;
  }
  return variables;
}

Variables variables_of(const Contract& contract) {
  Variables variables = contract.variables;
  variables["size"] = static_cast<double>(contract.size);
  for (const auto& [name, number] : contract.numbers) variables[name] = static_cast<double>(number);
  return with_macros(std::move(variables), contract.macros);
}

BufferScope::BufferScope(std::span<const Port> ports) {
  for (uint32_t index = 0; index < ports.size(); ++index) {
    const Port& port = ports[index];
    if (port.is_hidden) continue;
    const BufferId id = buffer_in_use(ports, index);
    const uint32_t binding = port.binding.value_or(index);
    const auto components = static_cast<uint32_t>(port.shape.size() > 1 ? port.shape.back() : 1);
    entries_.push_back(
        {{port.name, id, port.bytes, binding, port.image, port.scalar, components}, &port});
    next_binding_ = std::max(next_binding_, binding + 1);
  }
}

void BufferScope::add_scratch(const std::string& name, uint64_t bytes, Planner& planner) {
  entries_.push_back({{name, planner.scratch(name, bytes), bytes, next_binding_++}});
}

const BufferScope::Entry* BufferScope::find(std::string_view name) const {
  auto entry = std::ranges::find(entries_, name, &Entry::name);
  if (entry == entries_.end())
    entry = std::ranges::find_if(entries_,
                                 [&](const Entry& each) { return same_name(each.name, name); });
  return entry != entries_.end() ? &*entry : nullptr;
}

const BufferScope::Entry& BufferScope::require(const BufferName& wanted, PortTest allows) const {
  std::vector<std::string_view> names;
  const Entry* found = nullptr;
  for (const Entry& entry : entries_) {
    if (entry.port != nullptr && !allows(*entry.port)) continue;
    if (entry.name == wanted.name) return entry;
    if (found == nullptr && same_name(entry.name, wanted.name)) found = &entry;
    names.emplace_back(entry.name);
  }
  if (found != nullptr) return *found;
  throw InputError("{}: found \"{}\"; expected {}", wanted.origin, printable(wanted.name),
                   names.empty() ? "a scratch buffer" : expected_names(wanted.name, names));
}

}  // namespace gpubench
