#pragma once

#include <algorithm>
#include <map>
#include <optional>
#include <string>
#include <type_traits>

#include "base/error.hpp"
#include "plan/parameter.hpp"

namespace gpubench {

// Values that are valid alone but not together, blamed on one parameter.
class BadSetting : public InputError {
 public:
  BadSetting(const Parameter& parameter, std::string_view message)
      : InputError("{}", message), name_(parameter.name) {}

  [[nodiscard]] std::string_view name() const { return name_; }

 private:
  std::string_view name_;
};

// Values by parameter name, in alphabetical order. Code reaches them through typed keys.
class Settings {
 public:
  using Values = std::map<std::string, Value, std::less<>>;

  [[nodiscard]] const Values& values() const { return values_; }
  [[nodiscard]] bool has(const Parameter& parameter) const {
    return values_.contains(parameter.name);
  }

  // The value that was set, or else the parameter's fallback.
  template <class T>
  [[nodiscard]] std::optional<T> find(const Key<T>& key) const {
    const auto entry = values_.find(key.name);
    if (entry != values_.end()) return decode(key, entry->second);
    if (key.fallback) return decode(key, *key.fallback);
    return std::nullopt;
  }

  template <class T>
  [[nodiscard]] T get(const Key<T>& key) const {
    if (auto value = find(key)) return *std::move(value);
    throw BadSetting(key, "is missing; expected " + domain_text(key.domain));
  }

  template <class T>
  Settings& set(const Key<T>& key, const std::type_identity_t<T>& value) {
    if constexpr (std::is_enum_v<T>) {
      return put(key.name, std::string(name_of(key, value)));
    } else if constexpr (std::is_same_v<T, uint32_t>) {
      return put(key.name, uint64_t{value});
    } else {
      return put(key.name, value);
    }
  }

  Settings& put(std::string_view name, Value value);

  [[nodiscard]] Settings with(const Settings& overrides) const;
  [[nodiscard]] Settings only(const Parameters& parameters) const;
  [[nodiscard]] Settings with_fallbacks(const Parameters& parameters) const;

  // "op=add,size=1024"
  [[nodiscard]] std::string text() const;

  bool operator==(const Settings&) const = default;

  template <class T>
  static std::string_view name_of(const Key<T>& key, T value) {
    return std::get<Choice>(key.domain).names.at(static_cast<size_t>(value));
  }

 private:
  template <class T>
  static T decode(const Key<T>& key, const Value& value) {
    if constexpr (std::is_enum_v<T>) {
      const auto& names = std::get<Choice>(key.domain).names;
      return static_cast<T>(std::ranges::find(names, std::get<std::string>(value)) - names.begin());
    } else if constexpr (std::is_same_v<T, uint32_t>) {
      return static_cast<T>(std::get<uint64_t>(value));
    } else if constexpr (std::is_same_v<T, Value>) {
      return value;
    } else {
      return std::get<T>(value);
    }
  }

  Values values_;
};

// "items" and "layout" for "layout.items". A name without a dot has no group.
std::string_view short_name(std::string_view name);
std::string_view group_of(std::string_view name);

}  // namespace gpubench
