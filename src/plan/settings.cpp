#include "plan/settings.hpp"

namespace gpubench {

Settings& Settings::put(std::string_view name, Value value) {
  values_.insert_or_assign(std::string(name), std::move(value));
  return *this;
}

Settings Settings::with(const Settings& overrides) const {
  Settings result = overrides;
  result.values_.insert(values_.begin(), values_.end());
  return result;
}

Settings Settings::only(const Parameters& parameters) const {
  Settings result;
  for (const Parameter* parameter : parameters) {
    const auto entry = values_.find(parameter->name);
    if (entry != values_.end()) result.values_.insert(*entry);
  }
  return result;
}

Settings Settings::with_fallbacks(const Parameters& parameters) const {
  Settings result = *this;
  for (const Parameter* parameter : parameters) {
    if (parameter->fallback) result.values_.emplace(parameter->name, *parameter->fallback);
  }
  return result;
}

std::string Settings::text() const {
  std::string result;
  for (const auto& [name, value] : values_) {
    // These groups' members speak for themselves.
    const bool is_plain =
        group_of(name) == "layout" || group_of(name) == "defines" || group_of(name) == "numbers";
    result += fmt::format("{}{}={}", result.empty() ? "" : ",", is_plain ? short_name(name) : name,
                          value_text(value));
  }
  return result;
}

std::string_view short_name(std::string_view name) { return name.substr(name.rfind('.') + 1); }

std::string_view group_of(std::string_view name) {
  const size_t dot = name.find('.');
  return name.substr(0, dot == std::string_view::npos ? 0 : dot);
}

}  // namespace gpubench
