#include "model/settings.hpp"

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
    result +=
        fmt::format("{}{}={}", result.empty() ? "" : ",", short_name(name), value_text(value));
  }
  return result;
}

std::string_view short_name(std::string_view name) { return name.substr(name.rfind('.') + 1); }

}  // namespace gpubench
